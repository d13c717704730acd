/** Has captions follow the files that are renamed in the Explorer, and settles clashes with stray sidecars. */

import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { Clash } from '../../engine/sidecar-pairing';
import type { Move } from '../../protocol/editing';
import { counted } from '../../protocol/wording';
import { editorName } from '../disk-names';
import type { EngineClient, EngineClients } from '../engine-clients';
import { inform, showFailure, showRefusals, warn } from '../notify';
import { sidecars } from '../on-demand';
import { UnsavedFiles } from './buffers';
import { queueChange } from './undo';

const quotedNames = (paths: string[]) => paths.map((path) => `“${basename(path)}”`).join(', ');
const reversed = (moves: Move[]) => moves.map(({ from, to }) => ({ from: to, to: from }));

/** Says which captions were waiting under the new names of pictures, and offers the other choice. */
async function tellClashes(clashes: Clash[]): Promise<void> {
  const shared = clashes.filter(({ sharedWith }) => sharedWith);
  for (const { picture, sharedWith = '', found, left } of shared.slice(0, 3)) {
    const own = left.length > 0 ? ` Its own caption stays in ${quotedNames(left)}.` : '';
    warn(
      `${quotedNames([picture])} now shares ${quotedNames(found)} with ${quotedNames([sharedWith])}.${own} Undo the rename in the Explorer to part them.`,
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
  const message = `${quotedNames([picture])} has kept its own caption. ${quotedNames(found)} was there already, and is now ${quotedNames(aside.map(({ to }) => to))}.`;
  if (await inform(message + andOthers(clashes), 'Use the Other Caption'))
    await renameAll(
      reversed(clashes.flatMap(({ own }) => own)),
      reversed(clashes.flatMap(({ aside }) => aside)),
    );
}

async function offerSettingAside(clashes: Clash[]): Promise<void> {
  if (clashes.length === 0) return;
  const [{ picture, found }] = clashes;
  const message = `${quotedNames([picture])} now has the caption in ${quotedNames(found)}, which was there already.`;
  if (await inform(message + andOthers(clashes), 'Set That Caption Aside'))
    await renameAll(clashes.flatMap(({ aside }) => aside));
}

/** Frees the names that the pictures' own sidecars are about to take. */
const makeWay = (clashes: Clash[]) =>
  renameAll(clashes.flatMap(({ own, aside }) => (own.length > 0 ? aside : [])));

/**
 * Through the editor, so that unsaved text follows. None of them overwrites. The editor checks all the renames of an
 * edit before it makes one, so those that need a name to be freed go in a later round.
 */
async function renameAll(...rounds: Move[][]): Promise<void> {
  for (const moves of rounds.filter(({ length }) => length > 0)) {
    if (!(await vscode.workspace.applyEdit(renameEdit(moves))))
      return warn('The caption files have changed since then, so they could not all be renamed.');
  }
}

function renameEdit(moves: Move[]): vscode.WorkspaceEdit {
  const edit = new vscode.WorkspaceEdit();
  for (const { from, to } of moves)
    edit.renameFile(vscode.Uri.file(editorName(from)), vscode.Uri.file(editorName(to)));
  return edit;
}

/** Sidecars and RAW twins join the Explorer's own operation, so that its undo takes them all back. */
export function registerExplorerMoves(collections: EngineClients): vscode.Disposable {
  /** The moves that we added, by the file that they follow. The editor announces them too, and they must add none. */
  const underWay = new Map<string, Set<string>>();
  const untold = new Map<string, Clash[]>();

  async function companionsOf({ files }: vscode.FileRenameEvent): Promise<vscode.WorkspaceEdit> {
    const moves = files
      .filter(({ oldUri, newUri }) => oldUri.scheme === 'file' && newUri.scheme === 'file')
      .map(({ oldUri, newUri }) => ({ from: oldUri.fsPath, to: newUri.fsPath }))
      .filter((move) => ![...underWay.values()].some((ours) => ours.has(keyOf(move))));
    if (moves.length === 0) return renameEdit([]);
    const { further, clashes } = await sidecars().companionMoves(moves);
    underWay.set(moves[0].from, new Set(further.map(keyOf)));
    untold.set(moves[0].from, clashes);
    await makeWay(clashes);
    return renameEdit(further);
  }

  return vscode.Disposable.from(
    vscode.workspace.onWillRenameFiles((event) => event.waitUntil(companionsOf(event))),
    vscode.workspace.onDidRenameFiles((event) => {
      for (const { oldUri } of event.files) {
        tellClashes(untold.get(oldUri.fsPath) ?? []).catch(showFailure);
        untold.delete(oldUri.fsPath);
        underWay.delete(oldUri.fsPath);
      }
      for (const collection of collections.all()) {
        const moves = collections.movesIn(collection, event);
        if (moves.length > 0) queueChange(() => moveRows(collection, moves)).catch(showFailure);
      }
    }),
  );
}

const keyOf = ({ from, to }: Move) => editorName(`${from}\0${to}`);

async function moveRows(collection: EngineClient, moves: Move[]): Promise<void> {
  if (collection.status?.phase === 'failed') return;

  const unsaved = new UnsavedFiles(collection);
  const { buffers, refused } = await collection.engine.moved(moves, unsaved.texts);
  showRefusals([...refused, ...(await unsaved.rewrite(buffers))]);
}
