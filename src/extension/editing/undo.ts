/**
 * The history in the editor: the queue of changes, undo and redo, and what is offered when a file is in
 * their way.
 */

import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import pLimit from 'p-limit';
import * as vscode from 'vscode';
import type { Direction, HistoryEntry, UndoOptions, UndoResult } from '../../protocol/history';
import type { Step } from '../../protocol/page';
import { listed } from '../../protocol/wording';
import { activeFile, allTabs, registerCommand } from '../command';
import type { EngineClient, EngineClients } from '../engine-clients';
import { chooseWorkspaceFolder } from '../folders/folder';
import { withoutIcons, withoutLinks } from '../markup';
import { askInDialog, inform, showFailure, showRefusals } from '../notify';
import { AUTHOR } from '../settings';
import { UnsavedFiles } from './buffers';
import { moveDrafts } from './drafts';

/** Runs changes and undos one after another, so that each starts from what the last one left. */
export const queueChange = pLimit(1);

/** Queues a change. Resolves to its entry in the history, or to nothing if it changed nothing. */
export function record(
  collection: EngineClient,
  change: () => Promise<unknown>,
): Promise<string | undefined> {
  const latest = async () => (await collection.engine.history()).undo?.batch;
  return queueChange(async () => {
    const before = await latest();
    await change();
    const after = await latest();
    return after === before ? undefined : after;
  });
}

const SCHEME = 'captionwalk-history';

/** The texts that are on show, by the query of their URIs. */
const oldTexts = new Map<string, string>();

/** Resolves to what the user chose to do. With no choice, the entry stays next in the history. */
async function askAboutBlocked(
  collection: EngineClient,
  direction: Direction,
  { title, restored, refused, blocked = [] }: UndoResult,
): Promise<'force' | 'skip' | undefined> {
  const [{ path, message }, ...others] = refused;
  const question = [
    `Could not ${direction}${restored.length > 0 ? ' all of this' : ''}: ${title}.`,
    `${path}${others.length > 0 ? ` (and ${others.length} more)` : ''}: ${message}`,
  ].join(' ');
  const choices = [...(blocked.length > 0 ? ['Compare', 'Restore Old Text'] : []), 'Skip This Change'];
  const ask = () => vscode.window.showWarningMessage(withoutLinks(question), ...choices);

  let chosen = await ask();
  while (chosen === 'Compare') {
    await compare(collection, blocked);
    chosen = await ask();
  }
  if (chosen === undefined) return undefined;
  return chosen === 'Restore Old Text' ? 'force' : 'skip';
}

async function compare(collection: EngineClient, blocked: NonNullable<UndoResult['blocked']>): Promise<void> {
  const rows = blocked.map((file) => ({ ...file, label: withoutIcons(file.path) }));
  const row =
    rows.length > 1 ? await vscode.window.showQuickPick(rows, { title: 'Compare which file?' }) : rows[0];
  if (!row) return;
  const name = posix.basename(row.path);
  const old = vscode.Uri.from({ scheme: SCHEME, path: `/${name}`, query: crypto.randomUUID() });
  oldTexts.set(old.query, row.text);
  const current = collection.uriOf(row.path);
  if (existsSync(current.fsPath))
    await vscode.commands.executeCommand('vscode.diff', old, current, `${name}: Old Text ↔ Now`);
  else await vscode.window.showTextDocument(old);
}

const WORDS = { undo: { verb: 'Undo', done: 'Undone' }, redo: { verb: 'Redo', done: 'Redone' } };

const steps = new vscode.EventEmitter<{ collection: EngineClient; step: Step }>();
/** Something was undone or redone in this window, wherever that was asked for. */
export const onDidStep = steps.event;

/** The entries that the user has been asked about once already. */
const agreed = new Set<string>();

export function registerUndo(collections: EngineClients): vscode.Disposable {
  const command = (direction: Direction) =>
    registerCommand(`captionwalk.${direction}`, async () => {
      const collection = await collectionToStep(collections, direction);
      if (collection) await stepHistory(collection, direction);
    });
  return vscode.Disposable.from(
    command('undo'),
    command('redo'),
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent: ({ query }) => oldTexts.get(query) ?? 'This comparison is over.',
    }),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => uri.scheme === SCHEME && oldTexts.delete(uri.query)),
  );
}

/** Undoes or redoes the next entry. `directory` is the part of the collection that the user has in view. */
export function stepHistory(collection: EngineClient, direction: Direction, directory = ''): Promise<void> {
  return queueChange(async () => {
    const entry = (await collection.engine.history())[direction];
    if (!entry) void inform(`There is nothing to ${direction}.`);
    else if (await isMeant(entry, direction, directory)) await take(collection, direction, entry);
  });
}

/** Tells of a change. The notification's Undo takes back that one, and never another in its place. */
export function offerUndo(message: string, collection: EngineClient, batch: string | undefined): void {
  if (batch === undefined) return void inform(message);
  inform(message, 'Undo')
    .then(async (chosen) => {
      if (chosen) await queueChange(() => take(collection, 'undo', { batch }));
    })
    .catch(showFailure);
}

/** Asks first about an entry that is old or was made elsewhere, which one Ctrl+Z too many could reach. */
async function isMeant(entry: HistoryEntry, direction: Direction, directory: string): Promise<boolean> {
  const { batch, title, files, count, time, author } = entry;
  const made = new Date(time);
  const isElsewhere =
    files.length > 0 && directory && !files.some((file) => file.startsWith(`${directory}/`));
  const doubt =
    (made.toDateString() !== new Date().toDateString() &&
      `This change was made ${time ? `on ${made.toLocaleDateString('en-GB', { dateStyle: 'long' })}` : 'by an earlier version'}.`) ||
    (author !== AUTHOR && 'This change was made outside the editor, as on the command line.') ||
    (isElsewhere && 'This change was made outside this workbench’s folder.');
  if (!doubt || agreed.has(batch)) return true;

  const { verb } = WORDS[direction];
  const named = count > files.length || count > 4 ? `${files[0]} and ${count - 1} more` : listed(files);
  const detail = files.length > 0 ? `${doubt} It concerns ${named}.` : doubt;
  if (!(await askInDialog(`${verb}: ${title}?`, detail, verb))) return false;
  agreed.add(batch);
  return true;
}

/** Undoes or redoes one entry. The caller must hold the queue of changes. */
async function take(
  collection: EngineClient,
  direction: Direction,
  { batch, time }: { batch: string; time?: number },
  override: Pick<UndoOptions, 'force' | 'skip'> = {},
): Promise<void> {
  await loadUnsavedTabs();
  const unsaved = new UnsavedFiles(collection);
  const result = await collection.engine[direction]({ batch, texts: unsaved.texts, ...override });
  const { title = '', restored, refused, buffers = [] } = result;
  const { done } = WORDS[direction];
  if (result.batch === undefined) return void inform(`That change is already ${done.toLowerCase()}.`);
  if (result.moves) moveDrafts(collection, result.moves);
  collection.onChange();
  if (override.skip) return void inform(`Skipped, and left as it is: ${title}.`);

  showRefusals(await unsaved.rewrite(buffers));
  if (restored.length > 0 || refused.length === 0)
    steps.fire({ collection, step: { direction, batch, title, time, files: restored } });
  if (refused.length === 0) return void inform(`${done}: ${title}.`);
  // An entry whose files were put back by other means has left the history, and blocks nothing.
  const again = await collection.engine[direction]({ batch, texts: unsaved.texts, dryRun: true });
  if (again.batch === undefined)
    return void inform(`There was nothing left to ${direction} of this: ${title}.`);
  // The answer may never come, so it is waited for outside the queue of changes.
  askAboutBlocked(collection, direction, result)
    .then(
      (chosen) =>
        chosen && queueChange(() => take(collection, direction, { batch, time }, { [chosen]: true })),
    )
    .catch(showFailure);
}

/** After a reload, the editor tells of an unsaved text only once something has opened it. */
async function loadUnsavedTabs(): Promise<void> {
  const uris = allTabs().flatMap(({ isDirty, input }) =>
    isDirty && input instanceof vscode.TabInputText ? input.uri : [],
  );
  await Promise.allSettled(uris.map((uri) => vscode.workspace.openTextDocument(uri)));
}

/** Of several collections, the one whose change was the last to be made, or the first to be made again. */
async function collectionToStep(
  collections: EngineClients,
  direction: Direction,
): Promise<EngineClient | undefined> {
  const waiting = await queueChange(() =>
    Promise.all(
      collections.all().map(async (collection) => {
        const history = await collection.engine.history().catch(() => undefined);
        const entry = history?.[direction];
        return entry ? [{ collection, time: entry.time }] : [];
      }),
    ),
  );
  const next = waiting
    .flat()
    .sort((a, b) => a.time - b.time)
    .at(direction === 'undo' ? -1 : 0);
  if (next) return next.collection;
  const place =
    activeFile() ?? (await chooseWorkspaceFolder('Open the folder whose captions were changed first.'));
  return place && collections.open(place);
}
