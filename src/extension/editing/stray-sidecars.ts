import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { Clash } from '../../engine/sidecar-pairing';
import type { Move } from '../../protocol/editing';
import { counted } from '../../protocol/wording';
import { editorName } from '../disk-names';
import { inform, warn } from '../notify';

const quoted = (paths: string[]) => paths.map((path) => `“${basename(path)}”`).join(', ');
const reversed = (moves: Move[]) => moves.map(({ from, to }) => ({ from: to, to: from }));

/** Says which captions were waiting under the new names of pictures, and offers the other choice. */
export async function tellClashes(clashes: Clash[]): Promise<void> {
  const shared = clashes.filter(({ sharedWith }) => sharedWith);
  for (const { picture, sharedWith = '', found, left } of shared.slice(0, 3)) {
    const own = left.length > 0 ? ` Its own caption stays in ${quoted(left)}.` : '';
    warn(
      `${quoted([picture])} now shares ${quoted(found)} with ${quoted([sharedWith])}.${own} Undo the rename in the Explorer to part them.`,
    );
  }
  const all = clashes.filter(({ sharedWith }) => !sharedWith);
  // The editor asks whether we may join its operation. If the user said no, the strays get their names back.
  const skipped = all.filter(({ own }) => own.some(({ from }) => existsSync(from)));
  await renameAll(reversed(skipped.flatMap(({ aside }) => aside).filter(({ to }) => existsSync(to))));
  const strays = all.map((clash) => (skipped.includes(clash) ? { ...clash, own: [] } : clash));
  await Promise.all([
    offerStrays(strays.filter(({ own }) => own.length > 0)),
    offerSettingAside(strays.filter(({ own }) => own.length === 0)),
  ]);
}

const andOthers = (clashes: Clash[]) =>
  clashes.length > 1 ? ` The same goes for ${counted(clashes.length - 1, 'other file')}.` : '';

async function offerStrays(clashes: Clash[]): Promise<void> {
  if (clashes.length === 0) return;
  const [{ picture, found, aside }] = clashes;
  const message = `${quoted([picture])} has kept its own caption. ${quoted(found)} was there already, and is now ${quoted(aside.map(({ to }) => to))}.`;
  if (await inform(message + andOthers(clashes), 'Use the Other Caption'))
    await renameAll(
      reversed(clashes.flatMap(({ own }) => own)),
      reversed(clashes.flatMap(({ aside }) => aside)),
    );
}

async function offerSettingAside(clashes: Clash[]): Promise<void> {
  if (clashes.length === 0) return;
  const [{ picture, found }] = clashes;
  const message = `${quoted([picture])} now has the caption in ${quoted(found)}, which was there already.`;
  if (await inform(message + andOthers(clashes), 'Set That Caption Aside'))
    await renameAll(clashes.flatMap(({ aside }) => aside));
}

/** Frees the names that the pictures' own sidecars are about to take. */
export const makeWay = (clashes: Clash[]) =>
  renameAll(clashes.flatMap(({ own, aside }) => (own.length > 0 ? aside : [])));

/**
 * Through the editor, so that unsaved text follows. None of them overwrites. The editor checks all the renames of an
 * edit before it makes one, so those that need a name to be freed go in a later round.
 */
async function renameAll(...rounds: Move[][]): Promise<void> {
  for (const moves of rounds.filter(({ length }) => length > 0)) {
    if (!(await vscode.workspace.applyEdit(renaming(moves))))
      return warn('The caption files have changed since then, so they could not all be renamed.');
  }
}

export function renaming(moves: Move[]): vscode.WorkspaceEdit {
  const edit = new vscode.WorkspaceEdit();
  for (const { from, to } of moves)
    edit.renameFile(vscode.Uri.file(editorName(from)), vscode.Uri.file(editorName(to)));
  return edit;
}
