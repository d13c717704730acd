import * as vscode from 'vscode';
import { counted, messageOf } from '../../protocol/wording';
import { givenFiles } from '../command';
import { unsavedDocuments } from '../editing/buffers';
import { directoryOf, type EngineClient, type EngineClients } from '../engine-clients';
import { folderFor, nameOf } from '../folders/folder';
import { withoutLinks } from '../markup';

export interface BatchScope {
  collection: EngineClient;
  /** The directory of the clicked file or folder, which says which vocabulary is meant. */
  within: string;
  /** Pictures, caption files and directories. Absent for the whole collection. */
  paths?: string[];
  /** Its name, if it is one whole folder. */
  folderName?: string;
}

/** A workbench's selection, in place of the Explorer's. It may be too long to be looked up on disk. */
export class SelectedItems {
  constructor(readonly files: string[]) {}
}

/** The Explorer passes the clicked file and the selection. With neither, it is the folder in view. */
export async function scopeOf(
  collections: EngineClients,
  clicked: unknown,
  selection: unknown,
): Promise<BatchScope | undefined> {
  const folder = await folderFor(collections, clicked);
  if (!folder) return undefined;
  const { collection, directory } = folder;
  if (selection instanceof SelectedItems) return { collection, within: directory, paths: selection.files };
  const uris = givenFiles(clicked, selection);
  if (uris.some((uri) => collections.open(uri) !== collection))
    throw new Error('Select files from one workspace folder at a time.');

  const paths = uris.length > 0 ? uris.map((uri) => collection.pathOf(uri)) : [directory];
  const isFolder = uris.length <= 1 && uris.every((uri) => directoryOf(uri) === uri);
  return {
    collection,
    within: directory,
    paths: paths.includes('') ? undefined : paths,
    folderName: isFolder ? nameOf(folder) : undefined,
  };
}

/** A selection may take in a stray file, such as a README, which the engine would reject. */
export async function itemsIn({ collection: { engine }, paths }: BatchScope): Promise<string[]> {
  try {
    return await engine.select({ paths });
  } catch (error) {
    const each = (paths ?? []).map((path) => engine.select({ paths: [path] }).catch(() => []));
    const files = new Set((await Promise.all(each)).flat());
    if (files.size === 0) throw error;
    return [...files];
  }
}

/** Waits for the index, and gives the readable items that have no caption. */
export async function uncaptionedWhenReady(
  scope: BatchScope,
  progress: vscode.Progress<{ message: string }>,
  signal: AbortSignal,
): Promise<string[]> {
  const { engine } = scope.collection;
  const showWait = () => {
    const { phase, meanings } = scope.collection.status ?? {};
    const isSecondPass = phase === 'ready' && meanings?.pending && meanings.done < meanings.total;
    progress.report({
      message: isSecondPass ? `looking at ${meanings.done}/${meanings.total}` : 'waiting for the index',
    });
  };
  showWait();
  const timer = setInterval(showWait, 1000);
  const { phase, message } = await engine.settled({ signal }).finally(() => clearInterval(timer));
  if (phase !== 'ready') throw new Error(message ?? 'Indexing is paused. Resume it first.');

  // A sidecar with unsaved changes is being captioned by hand.
  const unsaved = unsavedDocuments(scope.collection);
  return (await engine.items(await itemsIn(scope)))
    .filter(({ text, indexed, sidecar = '' }) => text === '' && indexed && !unsaved.has(sidecar))
    .map(({ file }) => file);
}

/** The items selected or, in a folder, those that match a query that the user is asked for. */
export async function chooseItems(scope: BatchScope, verb: string): Promise<string[] | undefined> {
  const { collection, paths, folderName } = scope;
  if (!folderName) return itemsIn(scope);
  const select = (query: string) => collection.engine.select({ paths, where: query.trim() || undefined });
  const query = await vscode.window.showInputBox({
    title: `${verb} which captions in ${folderName}?`,
    placeHolder: 'All, or a query such as: cat AND NOT dog',
    ignoreFocusOut: true,
    validateInput: (typed) =>
      select(typed).then(
        ({ length }) =>
          length === 0
            ? `No ${collection.noun} matches.`
            : { message: counted(length, collection.noun), severity: vscode.InputBoxValidationSeverity.Info },
        (error) => withoutLinks(messageOf(error)),
      ),
  });
  return query === undefined ? undefined : select(query);
}
