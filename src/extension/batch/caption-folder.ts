import * as vscode from 'vscode';
import type { Suggestion } from '../../protocol/engine';
import { counted, expectedWrong, percent } from '../../protocol/wording';
import { unsavedDocuments } from '../editing/buffers';
import { inform, withCancel } from '../notify';
import { readPreTick } from '../settings';
import { previewThenApply } from './preview';
import { type BatchScope, itemsIn } from './scope';

/** More than a caption is likely to get above any useful confidence. */
const MOST_KEYWORDS = 50;
/** How many of the new words the preview names above the captions. */
const NAMED_WORDS = 100;

/** The keywords to add, by item. */
type Additions = Map<string, Suggestion[]>;

export async function captionFolder(scope: BatchScope): Promise<void> {
  const least = await askConfidence(scope);
  if (least === undefined) return;
  const additions = await withCancel(
    'Finding keywords',
    (progress, cancellation) =>
      new Promise<Additions | undefined>((resolve, reject) => {
        cancellation.onCancellationRequested(() => resolve(undefined));
        suggestions(scope, least, progress, cancellation).then(resolve, reject);
      }),
  );
  if (!additions) return;
  const edits = [...additions].map(([file, sure]) => ({ files: [file], add: sure.map(({ term }) => term) }));
  const caveat = describeRisk([...additions.values()].flat());
  await previewThenApply(scope.collection, 'Add suggested keywords', { edits, suggested: true }, caveat);
}

function describeRisk(keywords: Suggestion[]): string {
  const words = [...new Set(keywords.filter(({ newFrom }) => newFrom).map(({ term }) => term))];
  const rest = words.length > NAMED_WORDS ? ` and ${words.length - NAMED_WORDS} more` : '';
  const named = `New words, which no caption has yet: ${words.slice(0, NAMED_WORDS).join(', ')}${rest}.`;
  return [expectedWrong(keywords), ...(words.length > 0 ? [named] : [])].join('\n');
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
): Promise<Additions | undefined> {
  const { engine } = scope.collection;
  const showWait = () => {
    const { phase, meanings } = scope.collection.status ?? {};
    const isSecondPass = phase === 'ready' && meanings?.pending && meanings.done < meanings.total;
    progress.report({
      message: isSecondPass ? `looking at ${meanings.done}/${meanings.total}` : 'waiting for the index',
    });
  };
  showWait();
  const timer = setInterval(showWait, 1000);
  const { phase, message } = await engine.settled().finally(() => clearInterval(timer));
  if (phase !== 'ready') throw new Error(message ?? 'Indexing is paused. Resume it first.');

  // A sidecar with unsaved changes is being captioned by hand.
  const unsaved = unsavedDocuments(scope.collection);
  const uncaptioned = (await engine.items(await itemsIn(scope))).filter(
    ({ text, indexed, sidecar = '' }) => text === '' && indexed && !unsaved.has(sidecar),
  );
  const additions: Additions = new Map();
  for (const [done, { file }] of uncaptioned.entries()) {
    if (cancellation.isCancellationRequested) return undefined;
    if (done % 25 === 0) progress.report({ message: `${done}/${uncaptioned.length}` });
    const sure = (await engine.suggest(file, { top: MOST_KEYWORDS })).filter(
      ({ confidence }) => confidence >= least,
    );
    if (sure.length > 0) additions.set(file, sure);
  }
  if (additions.size > 0) return additions;
  void inform(
    uncaptioned.length === 0
      ? `Every readable ${scope.collection.noun} there has a caption.`
      : `No suggestion reaches ${percent(least)} for the ${counted(uncaptioned.length, scope.collection.noun)} with no caption. Ask for less, or caption some by hand.`,
  );
  return undefined;
}
