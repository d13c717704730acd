import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { nameIn } from '../../engine/standalone';
import { counted } from '../../protocol/wording';
import { registerCommand } from '../command';
import { queueChange, record } from '../editing/change-queue';
import type { EngineClients } from '../engine-clients';
import { inform, whileBusy } from '../notify';
import { withoutIcons } from '../plain-text';
import { type CollectionFolder, chooseDirectory, folderFor, nameOf, topOf } from './folder';

/** A folder that is learned from, and the directory whose rules name it. */
interface LearnedFolder {
  path: string;
  directory: string;
}

export function registerLearnFromFolder(collections: EngineClients): vscode.Disposable {
  return registerCommand('captionwalk.learnFromFolder', async (clicked) => {
    const folder = await folderFor(collections, clicked);
    if (!folder) return;
    const learner = await topOf(folder);
    const sources = await sourcesOf(learner);
    const picked = sources.length > 0 ? await pickSource(learner, sources) : {};
    if (!picked) return;
    if (picked.source) return stopLearning(learner, picked.source, sources);

    const title = `A captioned folder for ${nameOf(learner)} to learn from`;
    const beside = vscode.Uri.joinPath(learner.collection.root, learner.directory, '..');
    const chosen = await chooseDirectory(title, 'Learn', beside);
    if (chosen) await learn(learner, chosen, sources);
  });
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
