import * as vscode from 'vscode';
import type { EditRequest } from '../../protocol/editing';
import { counted, percent } from '../../protocol/wording';
import { unsavedDocuments } from '../editing/buffers';
import { inform, withCancel } from '../notify';
import { readPreTick } from '../settings';
import { previewThenApply } from './preview';
import { type BatchScope, itemsIn } from './scope';

/** More than a caption is likely to get above any useful confidence. */
const MOST_KEYWORDS = 50;

export async function captionFolder(scope: BatchScope): Promise<void> {
  const least = await askConfidence(scope);
  if (least === undefined) return;
  const edits = await withCancel(
    'Finding keywords',
    (progress, cancellation) =>
      new Promise<EditRequest['edits'] | undefined>((resolve, reject) => {
        cancellation.onCancellationRequested(() => resolve(undefined));
        suggestions(scope, least, progress, cancellation).then(resolve, reject);
      }),
  );
  if (edits) await previewThenApply(scope.collection, 'Add suggested keywords', { edits, suggested: true });
}

async function askConfidence({ collection, folderName }: BatchScope): Promise<number | undefined> {
  const shareOf = (typed: string) => Number(typed.replace('%', '')) / 100;
  const typed = await vscode.window.showInputBox({
    title: `Caption the ${collection.noun}s with no caption in ${folderName ?? 'the selection'}`,
    prompt: 'The least confidence that a keyword needs.',
    value: `${Math.round(100 * readPreTick(collection.root))}%`,
    ignoreFocusOut: true,
    // 0.8 is more likely meant as 80% than as 0.8%.
    validateInput: (text) =>
      shareOf(text) >= 0.01 && shareOf(text) <= 1 ? undefined : 'Type a percentage from 1 to 100.',
  });
  return typed === undefined ? undefined : shareOf(typed);
}

/** The keywords to add to each uncaptioned item. If there are none, the user is told why. */
async function suggestions(
  scope: BatchScope,
  least: number,
  progress: vscode.Progress<{ message: string }>,
  cancellation: vscode.CancellationToken,
): Promise<EditRequest['edits'] | undefined> {
  const { engine } = scope.collection;
  progress.report({ message: 'waiting for the index' });
  const { phase, message } = await engine.settled();
  if (phase !== 'ready') throw new Error(message ?? 'Indexing is paused. Resume it first.');

  // A sidecar with unsaved changes is being captioned by hand.
  const unsaved = unsavedDocuments(scope.collection);
  const uncaptioned = (await engine.items(await itemsIn(scope))).filter(
    ({ text, indexed, sidecar = '' }) => text === '' && indexed && !unsaved.has(sidecar),
  );
  const edits: EditRequest['edits'] = [];
  for (const [done, { file }] of uncaptioned.entries()) {
    if (cancellation.isCancellationRequested) return undefined;
    if (done % 25 === 0) progress.report({ message: `${done}/${uncaptioned.length}` });
    const sure = (await engine.suggest(file, { top: MOST_KEYWORDS })).filter(
      ({ confidence }) => confidence >= least,
    );
    if (sure.length > 0) edits.push({ files: [file], add: sure.map(({ term }) => term) });
  }
  if (edits.length > 0) return edits;
  void inform(
    uncaptioned.length === 0
      ? `Every readable ${scope.collection.noun} there has a caption.`
      : `No suggestion reaches ${percent(least)} for the ${counted(uncaptioned.length, scope.collection.noun)} with no caption. Caption a few more by hand, or ask for less.`,
  );
  return undefined;
}
