import { isAbsolute } from 'node:path';
import * as vscode from 'vscode';
import type { Place } from '../../protocol/workbench-page';
import type { EngineClient } from '../engine-clients';
import { type CollectionFolder, topOf } from '../folders/folder';

/** Shows the Search view of a folder's whole collection: what is like a picture is seldom all beside it. */
export async function openSearch(folder: CollectionFolder, place: Omit<Place, 'view'>): Promise<void> {
  const { collection, directory } = await topOf(folder);
  await vscode.commands.executeCommand('captionwalk.openWorkbench', collection.uriOf(directory), {
    view: 'search',
    ...place,
  } satisfies Place);
}

/** The item that a picture or a caption file belongs to, or else the file's absolute path. */
export async function exampleOf(collection: EngineClient, uri: vscode.Uri): Promise<string> {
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
