import * as vscode from 'vscode';
import { registerCommand } from '../command';
import { record } from '../editing/change-queue';
import { offerUndo } from '../editing/undo';
import type { EngineClients } from '../engine-clients';
import { inform } from '../notify';
import { withoutIcons } from '../plain-text';
import { type CollectionFolder, chooseDirectory, folderFor, nameOf, rulesOf } from './folder';

export function registerSeparation(collections: EngineClients): vscode.Disposable {
  async function separate(clicked: unknown): Promise<void> {
    let folder = await folderFor(collections, clicked);
    if (folder && !clicked) {
      const start = folder.collection.uriOf(folder.directory);
      const chosen = await chooseDirectory('Make a collection of its own', 'Make Collection', start);
      if (chosen && !vscode.workspace.getWorkspaceFolder(chosen)) {
        return void inform('Choose a folder in the workspace. Any other is a collection of its own already.');
      }
      folder = chosen && (await folderFor(collections, chosen));
    }
    if (!folder) return;
    if (folder.directory !== '' && !(await rulesOf(folder)).separate) await setSeparate(folder, true);
    else void inform(`${nameOf(folder)} is a collection of its own already.`);
  }

  async function rejoin(clicked: unknown): Promise<void> {
    let folder = await folderFor(collections, clicked);
    if (folder && !clicked) folder = await pickSeparate(folder);
    if (!folder) return;
    if ((await rulesOf(folder)).separate) await setSeparate(folder, false);
    else void inform(`${nameOf(folder)} was not made a collection of its own.`);
  }

  return vscode.Disposable.from(
    registerCommand('captionwalk.separateFolder', separate),
    registerCommand('captionwalk.rejoinFolder', rejoin),
  );
}

async function pickSeparate({ collection }: CollectionFolder): Promise<CollectionFolder | undefined> {
  const rows = (await collection.engine.rules())
    .filter(({ separate }) => separate)
    .map(({ directory }) => ({ label: withoutIcons(directory), folder: { collection, directory } }));
  if (rows.length === 0) return void inform('No folder here was made a collection of its own.');
  const placeHolder = 'The folder that is to share captions with the one around it again';
  return (await vscode.window.showQuickPick(rows, { placeHolder }))?.folder;
}

async function setSeparate(folder: CollectionFolder, separate: boolean): Promise<void> {
  const { collection, directory } = folder;
  const batch = await record(collection, () => collection.engine.setRules(directory, { separate }));
  const outcome = separate
    ? 'is now a collection of its own: its keywords stay in it, and others stay out.'
    : 'shares its captions with the folder around it again.';
  offerUndo(`${nameOf(folder)} ${outcome}`, collection, batch);
}
