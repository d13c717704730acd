import * as vscode from 'vscode';
import type { Evaluation, Status } from '../../protocol/engine';
import { nounOf } from '../../protocol/media';
import { messageOf } from '../../protocol/wording';
import { registerCommand } from '../command';
import type { EngineClients } from '../engine-clients';
import { type CollectionFolder, folderFor, topOf } from '../folders/folder';
import { warn } from '../notify';
import { showReport } from './report-tab';

export function registerEvaluate(extensionUri: vscode.Uri, collections: EngineClients): vscode.Disposable {
  return registerCommand('captionwalk.evaluate', async (clicked) => {
    const folder = await folderFor(collections, clicked);
    if (!folder) return;
    // The engine's refusal says how many captions it needs.
    const evaluation = await evaluate(collections, folder).catch((error) => warn(messageOf(error)));
    if (evaluation) showReport(extensionUri, collections, await topOf(folder), evaluation);
  });
}

/** Nothing, if the user cancels. */
async function evaluate(collections: EngineClients, { collection, directory }: CollectionFolder) {
  const location = vscode.ProgressLocation.Notification;
  const options = { location, title: 'Evaluating your captions', cancellable: true };
  return vscode.window.withProgress(options, (progress, cancellation) => {
    const report = () => progress.report({ message: stepOf(collection.status) });
    const subscription = collections.onDidChange(report);
    report();
    return new Promise<Evaluation | undefined>((resolve, reject) => {
      cancellation.onCancellationRequested(() => resolve(undefined));
      collection.engine.evaluate(directory).then(resolve, reject);
    }).finally(() => subscription.dispose());
  });
}

function stepOf(status: Status | undefined): string {
  if (status?.phase === 'indexing') return `indexing ${nounOf(status.media)}s ${status.done}/${status.total}`;
  if (status?.phase === 'ready' || status?.phase === 'paused') return 'testing on held-out captions';
  return 'learning from them';
}
