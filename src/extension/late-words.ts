/** Completion never waits for the writing model, so what is on show is renewed when its words arrive. */

import * as vscode from 'vscode';
import type { Completions } from '../protocol/engine';

/** An answer at a cursor, and the way to ask for it again with the model's words. */
export interface EarlyAnswer extends Completions {
  later(part: 'list' | 'ghost', signal: AbortSignal): Promise<Completions | undefined>;
}

/** After this many milliseconds the user may be reading the list, or have closed it, and it stays until the next key. */
const UNREAD = 400;
const VISIBLE_ROWS = 12;

/** The place that was last asked about. */
let latest: { id: string; left: AbortController; hasSelectedRow: boolean } | undefined;

function visit({ uri, version }: vscode.TextDocument, { line, character }: vscode.Position) {
  const id = `${uri} ${version} ${line} ${character}`;
  if (latest?.id !== id) {
    latest?.left.abort();
    latest = { id, left: new AbortController(), hasSelectedRow: false };
  }
  return latest;
}

/** Undefined if the model did not serve, or the user has typed or moved since. */
async function arrived(
  document: vscode.TextDocument,
  position: vscode.Position,
  answer: EarlyAnswer,
  part: 'list' | 'ghost',
): Promise<Completions | undefined> {
  const { version } = document;
  const later = await answer.later(part, visit(document, position).left.signal).catch(() => undefined);
  const editor = vscode.window.activeTextEditor;
  const isStill = editor?.document === document && document.version === version && editor.selection.isEmpty;
  const hasServed = later?.pending !== 'list' && later?.pending !== part;
  return isStill && editor.selection.active.isEqual(position) && hasServed ? later : undefined;
}

/** The editor tells of a selected row only when it asks for ghost text. */
export function noteSelectedRow(document: vscode.TextDocument, position: vscode.Position): void {
  visit(document, position).hasSelectedRow = true;
}

export async function renewGhost(
  document: vscode.TextDocument,
  position: vscode.Position,
  answer: EarlyAnswer,
) {
  const later = answer.pending && (await arrived(document, position, answer, 'ghost'));
  if (later && later.ghost !== answer.ghost && !latest?.hasSelectedRow)
    await vscode.commands.executeCommand('editor.action.inlineSuggest.trigger');
}

export async function renewList(
  document: vscode.TextDocument,
  position: vscode.Position,
  answer: EarlyAnswer,
) {
  const start = performance.now();
  const later = answer.pending === 'list' && (await arrived(document, position, answer, 'list'));
  const rowsOf = ({ items }: Completions) =>
    items
      .slice(0, VISIBLE_ROWS)
      .map(({ term }) => term)
      .join();
  if (!later || rowsOf(later) === rowsOf(answer) || latest?.hasSelectedRow) return;
  if (answer.items.length > 0 && performance.now() - start > UNREAD) return;
  // An open list is never asked for again. Both go at once, so that no key comes between them.
  await Promise.all([
    vscode.commands.executeCommand('hideSuggestWidget'),
    vscode.commands.executeCommand('editor.action.triggerSuggest', { auto: true }),
  ]);
}
