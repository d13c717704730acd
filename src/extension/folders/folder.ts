import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { FolderRules } from '../../protocol/engine';
import { activeFile } from '../command';
import { directoryOf, type EngineClient, type EngineClients } from '../engine-clients';
import { inform } from '../notify';

/** A directory of a collection: '' for its root. */
export interface CollectionFolder {
  collection: EngineClient;
  directory: string;
}

/** The folder that a command is about: the one clicked, or else the active file's, or else the workspace's. */
export async function folderFor(
  collections: EngineClients,
  clicked: unknown,
): Promise<CollectionFolder | undefined> {
  const uri = clicked instanceof vscode.Uri ? clicked : await placeInView(collections);
  if (!uri) return undefined;
  const collection = collections.open(uri);
  return { collection, directory: collection.pathOf(directoryOf(uri)) };
}

async function placeInView(collections: EngineClients): Promise<vscode.Uri | undefined> {
  const file = activeFile();
  // A stray file, such as the user's settings, is not where the pictures are.
  if (file && (vscode.workspace.getWorkspaceFolder(file) || collections.find(file))) return file;
  return chooseWorkspaceFolder('Open a folder first.');
}

export async function chooseWorkspaceFolder(ifNone: string): Promise<vscode.Uri | undefined> {
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (folders.length > 1) return (await vscode.window.showWorkspaceFolderPick())?.uri;
  if (folders.length === 0) void inform(ifNone);
  return folders.at(0)?.uri;
}

export async function chooseDirectory(title: string, openLabel: string, start: vscode.Uri) {
  const options = { title, openLabel, defaultUri: start, canSelectFolders: true, canSelectFiles: false };
  return (await vscode.window.showOpenDialog(options))?.at(0);
}

export function nameOf({ collection, directory }: CollectionFolder): string {
  return `“${directory || basename(collection.root.fsPath)}”`;
}

/** The rules that are stored for this very folder. */
export async function rulesOf({ collection, directory }: CollectionFolder): Promise<FolderRules> {
  const stored = (await collection.engine.rules()).find((rules) => rules.directory === directory);
  return stored ?? { never: [], separate: false, learnFrom: [] };
}

/** The rules of a folder and of those around it, the nearest first. */
export async function rulesAround({ collection, directory }: CollectionFolder) {
  return (await collection.engine.rules())
    .filter((rules) => rules.directory === '' || `${directory}/`.startsWith(`${rules.directory}/`))
    .sort((a, b) => b.directory.length - a.directory.length);
}

/** The top of the collection that a folder is in: the nearest folder that is separate, or else the root. */
export async function topOf(folder: CollectionFolder): Promise<CollectionFolder> {
  const separate = (await rulesAround(folder)).find((rules) => rules.separate);
  return { ...folder, directory: separate?.directory ?? '' };
}
