/** The Evaluate command, and the tab that shows its report. */

import * as vscode from 'vscode';
import type { Evaluation, Status } from '../protocol/engine';
import type { EvaluationHost } from '../protocol/evaluation';
import { nounOf } from '../protocol/media';
import { messageOf } from '../protocol/wording';
import type { EngineClients } from './engine-clients';
import { type CollectionFolder, nameOf, topOf } from './folders/folder';
import { signalOf, warn, withCancel } from './notify';
import { connectPage, loadPage, pageHost } from './pages';

/** Each report gets a tab of its own, so that one can be compared with the next. */
function showReport(
  extensionUri: vscode.Uri,
  collections: EngineClients,
  folder: CollectionFolder,
  evaluation: Evaluation,
): void {
  const name = nameOf(folder);
  const tab = vscode.window.createWebviewPanel(
    'captionwalk.evaluation',
    `Evaluation of ${name}`,
    vscode.ViewColumn.Active,
  );
  const page = connectPage<object, EvaluationHost>(tab.webview, {
    ...pageHost(collections),
    report: async () => ({ ...evaluation, name, media: folder.collection.status?.media ?? [] }),
    async showTerm(term) {
      await vscode.commands.executeCommand(
        'captionwalk.similarTerms',
        folder.collection.uriOf(folder.directory),
        term,
      );
    },
  });
  tab.onDidDispose(() => page.$close());
  loadPage(tab.webview, extensionUri, 'evaluation');
}

export async function evaluate(
  extensionUri: vscode.Uri,
  collections: EngineClients,
  folder: CollectionFolder,
) {
  // The engine's refusal says how many captions it needs.
  const evaluation = await measure(collections, folder).catch((error) => warn(messageOf(error)));
  if (evaluation) showReport(extensionUri, collections, await topOf(folder), evaluation);
}

/** Resolves to undefined if the user cancels. */
async function measure(collections: EngineClients, { collection, directory }: CollectionFolder) {
  return withCancel('Evaluating your captions', (progress, cancellation) => {
    const report = () => progress.report({ message: stepOf(collection.status) });
    const subscription = collections.onDidChange(report);
    report();
    return collection.engine
      .evaluate(directory, { signal: signalOf(cancellation) })
      .catch((error) => (cancellation.isCancellationRequested ? undefined : Promise.reject(error)))
      .finally(() => subscription.dispose());
  });
}

function stepOf(status: Status | undefined): string {
  if (status?.phase === 'indexing') return `indexing ${nounOf(status.media)}s ${status.done}/${status.total}`;
  if (status?.phase === 'ready' || status?.phase === 'paused') return 'testing on held-out captions';
  return 'learning from them';
}
