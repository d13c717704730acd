import { posix } from 'node:path';
import * as vscode from 'vscode';
import type { UndoResult } from '../protocol/editing';
import { rewriteBuffer, unsavedDocuments } from './buffers';
import { type Change, changes, inTurn } from './change-history';
import type { Collection, Collections } from './collections';
import { activeFile, registerCommand } from './command';
import { inform, showRefusals, warn } from './notify';
import { listed } from './wording';

export function registerUndo(collections: Collections): vscode.Disposable {
  return registerCommand('captionwalk.undo', () =>
    inTurn(async () => {
      const latest = changes.findLast(({ collection }) => collections.all().includes(collection));
      if (latest) return takeBack(latest);
      const place = activeFile() ?? (await chooseFolder());
      if (place) await takeBackJournalled(collections.open(place));
    }),
  );
}

/** Takes back the change that a notification spoke of, and never another in its place. */
export function undoChange(change: Change): Promise<void> {
  return inTurn(async () => {
    if (changes.includes(change)) await takeBack(change);
    else void inform('That change is already undone.');
  });
}

/** Takes back this window's last change to a collection, and never one of an earlier day. */
export function undoLatest(collection: Collection): Promise<void> {
  return inTurn(async () => {
    const latest = changes.findLast((change) => change.collection === collection);
    if (latest) await takeBack(latest);
    else report({ restored: [], refused: [] });
  });
}

async function takeBack(change: Change): Promise<void> {
  const { collection, batch, written, buffers } = change;
  const unsaved = unsavedDocuments(collection);
  const inTheWay = [...new Set(written)].filter((path) => unsaved.has(path));
  if (inTheWay.length > 0)
    return warn(`Nothing was undone. First save or revert the unsaved changes in ${listed(inTheWay)}.`);
  const result: UndoResult =
    batch === undefined
      ? { restored: [], refused: [] }
      : await collection.engine.undo({ batch, unsaved: [...unsaved.keys()] });
  // A batch that a later one stood in the way of can be tried again, once that one is undone.
  const isLatest = change === changes.findLast((other) => other.collection === collection);
  if (isLatest || result.refused.length === 0) changes.splice(changes.indexOf(change), 1);
  for (const { path, document, before, after } of buffers) {
    const current = document.isClosed ? await vscode.workspace.openTextDocument(document.uri) : document;
    const wasSaved = !current.isDirty;
    if (await rewriteBuffer(current, after, before)) {
      if (wasSaved) await current.save();
      result.restored.push(path);
    } else if (current.getText() !== before) {
      result.refused.push({ file: path, path, message: 'It has been edited since.' });
    }
  }
  report(result);
}

/** The last batch of an earlier window or of the command line. */
async function takeBackJournalled(collection: Collection): Promise<void> {
  report(await collection.engine.undo({ unsaved: [...unsavedDocuments(collection).keys()] }));
}

function report({ restored, refused }: UndoResult): void {
  showRefusals(refused);
  if (restored.length > 0)
    void inform(`Undid the change to ${listed(restored.map((file) => posix.basename(file)))}.`);
  else if (refused.length === 0) void inform('There is no caption change to undo.');
}

async function chooseFolder(): Promise<vscode.Uri | undefined> {
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (folders.length === 0) void inform('Open the folder whose captions were changed, then undo.');
  return (folders.length > 1 ? await vscode.window.showWorkspaceFolderPick() : folders.at(0))?.uri;
}
