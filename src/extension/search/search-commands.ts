import { isAbsolute } from 'node:path';
import * as vscode from 'vscode';
import { activeFile, registerCommand } from '../command';
import { askInDialog } from '../dialog';
import type { EngineClients } from '../engine-clients';
import { type CollectionFolder, folderFor } from '../folders/folder';
import { inform } from '../notify';
import { sidecars } from '../on-demand';
import { chooseExamples, exampleOf, openSearch } from './open-search';

export function registerSearch(collections: EngineClients): vscode.Disposable {
  const inFolder = (id: string, run: (folder: CollectionFolder) => Promise<unknown>) =>
    registerCommand(`captionwalk.${id}`, async (clicked) => {
      const folder = await folderFor(collections, clicked);
      if (folder) await run(folder);
    });

  return vscode.Disposable.from(
    registerCommand('captionwalk.findSimilar', (clicked = activeFile(), selection = []) => {
      const given: unknown[] = Array.isArray(selection) && selection.length > 0 ? selection : [clicked];
      return findSimilar(
        collections,
        given.filter((uri) => uri instanceof vscode.Uri),
      );
    }),
    inFolder('findSimilarToFile', async (folder) => {
      const like = await chooseExamples(folder);
      if (like.length > 0) await openSearch(folder, { search: { like } });
    }),
    inFolder('searchByTerms', (folder) => openSearch(folder, { search: {} })),
    inFolder('showSearchHistory', (folder) => openSearch(folder, { history: true })),
    inFolder('clearSearchHistory', clearHistory),
  );
}

async function findSimilar(collections: EngineClients, uris: vscode.Uri[]): Promise<void> {
  // A picture from elsewhere is an example for the workspace, if there is one.
  const home = vscode.workspace.workspaceFolders
    ? uris.find(vscode.workspace.getWorkspaceFolder)
    : uris.at(0);
  const folder = await folderFor(collections, home);
  if (!folder) return;
  const examples = await Promise.all(uris.map((uri) => exampleOf(folder.collection, uri)));
  // A selection may take in a stray file, such as a README. Documents count by themselves, if they are items.
  const media = [...new Set(examples)].filter(sidecars().isMedia);
  const like = media.length > 0 ? media : examples.filter((file) => !isAbsolute(file));
  await openSearch(folder, { search: { like } });
}

async function clearHistory({ collection }: CollectionFolder): Promise<void> {
  if ((await collection.engine.searchLog()).length === 0) return void inform('The search history is empty.');
  const detail =
    'Later searches will no longer learn from it. This cannot be undone. Captions stay as they are.';
  const question = 'Clear this folder’s search history?';
  if (!(await askInDialog(question, detail, 'Clear'))) return;
  await collection.engine.clearSearchLog();
  collection.onChange();
}
