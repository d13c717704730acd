/** The commands that say whose captions a folder learns from: other folders, and the folder around it. */

import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { nameIn } from '../../engine/standalone';
import { counted } from '../../protocol/wording';
import { offerUndo, queueChange, record } from '../editing/undo';
import type { EngineClients } from '../engine-clients';
import { withoutIcons } from '../markup';
import { inform, whileBusy } from '../notify';
import { type CollectionFolder, chooseDirectory, folderFor, nameOf, rulesOf, topOf } from './folder';

export async function separateFolder(collections: EngineClients, clicked: unknown): Promise<void> {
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

export async function rejoinFolder(collections: EngineClients, clicked: unknown): Promise<void> {
  let folder = await folderFor(collections, clicked);
  if (folder && !clicked) folder = await pickSeparate(folder);
  if (!folder) return;
  if ((await rulesOf(folder)).separate) await setSeparate(folder, false);
  else void inform(`${nameOf(folder)} was not made a collection of its own.`);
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

/** A folder that is learned from, and the directory whose rules name it. */
interface LearnedFolder {
  path: string;
  directory: string;
}

export async function learnFromFolder(folder: CollectionFolder): Promise<void> {
  const learner = await topOf(folder);
  const sources = await sourcesOf(learner);
  const picked = sources.length > 0 ? await pickSource(learner, sources) : {};
  if (!picked) return;
  if (picked.source) return stopLearning(learner, picked.source, sources);

  const title = `A captioned folder for ${nameOf(learner)} to learn from`;
  const beside = vscode.Uri.joinPath(learner.collection.root, learner.directory, '..');
  const chosen = await chooseDirectory(title, 'Learn', beside);
  if (chosen) await learn(learner, chosen, sources);
}

/** A subfolder that was once a collection of its own may still have sources. */
async function sourcesOf({ collection, directory: top }: CollectionFolder): Promise<LearnedFolder[]> {
  const sources: LearnedFolder[] = [];
  for (const { directory, learnFrom } of await collection.engine.rules()) {
    if (learnFrom.length === 0 || (await topOf({ collection, directory })).directory !== top) continue;
    sources.push(...learnFrom.map((path) => ({ path, directory })));
  }
  return sources;
}

function pickSource(
  learner: CollectionFolder,
  sources: LearnedFolder[],
): Thenable<{ source?: LearnedFolder } | undefined> {
  const rows: (vscode.QuickPickItem & { source?: LearnedFolder })[] = [
    { label: '$(add) Learn from another folder…' },
    { label: 'in use', kind: vscode.QuickPickItemKind.Separator },
    ...sources.map((source) => ({
      source,
      label: `$(close) Stop learning from ${withoutIcons(basename(source.path))}`,
      description: existsSync(source.path) ? undefined : 'not found',
      detail: withoutIcons(source.path),
    })),
  ];
  return vscode.window.showQuickPick(rows, { title: `Folders that ${nameOf(learner)} learns from` });
}

function keep(
  { collection, directory }: CollectionFolder,
  sources: LearnedFolder[],
): Promise<string | undefined> {
  const learnFrom = sources.filter((source) => source.directory === directory).map(({ path }) => path);
  return record(collection, () => collection.engine.setRules(directory, { learnFrom }));
}

async function stopLearning(
  learner: CollectionFolder,
  source: LearnedFolder,
  sources: LearnedFolder[],
): Promise<void> {
  await keep(
    { ...learner, directory: source.directory },
    sources.filter((other) => other !== source),
  );
  void inform(`${nameOf(learner)} no longer learns from “${basename(source.path)}”.`);
}

async function learn(learner: CollectionFolder, chosen: vscode.Uri, sources: LearnedFolder[]): Promise<void> {
  const { collection, directory } = learner;
  const name = `“${basename(chosen.fsPath)}”`;
  // The editor and the command line spell a Windows drive in different case.
  const isChosen = (path: string) => nameIn(path, chosen.fsPath) === '';
  if (sources.some(({ path }) => isChosen(path)) || (await isPartOf(learner, chosen))) {
    return void inform(`${nameOf(learner)} learns from ${name} already.`);
  }
  // The engine counts a folder's captions once, however many collections learn from it.
  const shared = (await collection.engine.rules()).some(({ learnFrom }) => learnFrom.some(isChosen));

  const { batch, gained } = await whileBusy('Reading captions…', async () => {
    const before = await collection.engine.status();
    const batch = await keep(learner, [...sources, { path: chosen.fsPath, directory }]);
    return { batch, gained: (await collection.engine.status()).borrowed - before.borrowed };
  });
  if (shared) return void inform(`${nameOf(learner)} now learns from ${name} too.`);
  if (gained > 0) {
    return void inform(
      `${nameOf(learner)} gained ${counted(gained, 'caption')} from ${name}, which is only read.`,
    );
  }
  if (batch !== undefined) await queueChange(() => collection.engine.undo({ batch }));
  void inform(`Found no new captions in ${name}. Choose a folder whose files have captions.`);
}

async function isPartOf({ collection, directory }: CollectionFolder, uri: vscode.Uri): Promise<boolean> {
  if (vscode.workspace.getWorkspaceFolder(uri)?.uri.toString() !== collection.root.toString()) return false;
  return (await topOf({ collection, directory: collection.pathOf(uri) })).directory === directory;
}
