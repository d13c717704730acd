/** The commands that open the workbench's Search view. */

import { isAbsolute } from 'node:path';
import * as vscode from 'vscode';
import type { Place } from '../protocol/workbench-page';
import { activeFile, givenFiles, openWorkbench } from './command';
import type { EngineClient, EngineClients } from './engine-clients';
import { type CollectionFolder, folderFor, topOf } from './folders/folder';
import { askInDialog, inform } from './notify';
import { sidecars } from './on-demand';

export async function findSimilarToFile(folder: CollectionFolder): Promise<void> {
  const like = await chooseExamples(folder);
  if (like.length > 0) await openSearch(folder, { search: { like } });
}

export async function findSimilar(
  collections: EngineClients,
  clicked: unknown = activeFile(),
  selection?: unknown,
) {
  const uris = givenFiles(clicked, selection);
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

export async function clearSearchHistory({ collection }: CollectionFolder): Promise<void> {
  if ((await collection.engine.searchLog()).length === 0) return void inform('The search history is empty.');
  const detail =
    'Later searches will no longer learn from it. This cannot be undone. Captions stay as they are.';
  const question = 'Clear this folder’s search history?';
  if (!(await askInDialog(question, detail, 'Clear'))) return;
  await collection.engine.clearSearchLog();
  collection.onChange();
}

/** Shows the Search view of a folder's whole collection: what is like a picture is seldom all beside it. */
export async function openSearch(folder: CollectionFolder, place: Omit<Place, 'view'>): Promise<void> {
  const { collection, directory } = await topOf(folder);
  await openWorkbench(collection.uriOf(directory), { view: 'search', ...place });
}

/** The item that a picture or a caption file belongs to, or else the file's absolute path. */
async function exampleOf(collection: EngineClient, uri: vscode.Uri): Promise<string> {
  const path = collection.pathOf(uri);
  const isOutside = path.startsWith('../') || isAbsolute(path);
  const item = isOutside ? undefined : await collection.engine.focus(path);
  return item?.file ?? uri.fsPath;
}

/** Asks for files from anywhere. None if the user backs out. */
export async function chooseExamples({ collection, directory }: CollectionFolder): Promise<string[]> {
  const chosen = await vscode.window.showOpenDialog({
    title: 'Find Items Similar To',
    openLabel: 'Find Similar',
    defaultUri: collection.uriOf(directory),
    canSelectMany: true,
  });
  return Promise.all((chosen ?? []).map((uri) => exampleOf(collection, uri)));
}
