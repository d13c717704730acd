import { posix } from 'node:path';
import * as vscode from 'vscode';
import type { UndoResult } from '../protocol/engine';
import { rewriteBuffer, unsavedCaptions } from './buffers';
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
    const latest = changes.findLast(({ collection }) => collection === change.collection);
    if (change === latest) await takeBack(change);
    else if (changes.includes(change))
      warn('Later changes come first: run “Undo Last Caption Change” for each.');
    else void inform('That change is already undone.');
  });
}

async function takeBack(change: Change): Promise<void> {
  const { collection, written, buffers } = change;
  const unsaved = unsavedCaptions(collection);
  if (isHeldUpBy(written.filter((path) => unsaved.has(path)))) return;
  const result = written.length > 0 ? await collection.engine.undo() : { restored: [], refused: [] };
  changes.splice(changes.indexOf(change), 1);
  for (const { file, path, document, before, after } of buffers) {
    const current = document.isClosed ? await vscode.workspace.openTextDocument(document.uri) : document;
    const wasSaved = !current.isDirty;
    if (await rewriteBuffer(current, after, before)) {
      if (wasSaved) await current.save();
      result.restored.push(file);
    } else if (current.getText() !== before) {
      result.refused.push({ file, path, message: 'It has been edited since.' });
    }
  }
  report(result);
}

/** A batch from an earlier window or the command line. Its files are not known here, so any may be one. */
async function takeBackJournalled(collection: Collection): Promise<void> {
  if (!isHeldUpBy([...unsavedCaptions(collection).keys()])) report(await collection.engine.undo());
}

function isHeldUpBy(unsaved: string[]): boolean {
  if (unsaved.length > 0)
    warn(`Nothing was undone. First save or revert the unsaved changes in ${listed(unsaved)}.`);
  return unsaved.length > 0;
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
