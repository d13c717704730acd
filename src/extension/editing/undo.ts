import * as vscode from 'vscode';
import type { Direction, HistoryEntry, UndoOptions } from '../../protocol/history';
import type { Step } from '../../protocol/page';
import { listed } from '../../protocol/wording';
import { activeFile, registerCommand } from '../command';
import { askInDialog } from '../dialog';
import type { EngineClient, EngineClients } from '../engine-clients';
import { inform, showFailure, showRefusals } from '../notify';
import { AUTHOR } from '../settings';
import { askAboutBlocked, registerOldTexts } from './blocked-undo';
import { UnsavedFiles } from './buffers';
import { inTurn } from './change-history';
import { moveDrafts } from './drafts';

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
  return vscode.Disposable.from(command('undo'), command('redo'), registerOldTexts());
}

/** Undoes or redoes the next entry. `directory` is the part of the collection that the user has in view. */
export function stepHistory(collection: EngineClient, direction: Direction, directory = ''): Promise<void> {
  return inTurn(async () => {
    const entry = (await collection.engine.history())[direction];
    if (!entry) void inform(`There is nothing to ${direction}.`);
    else if (await isMeant(entry, direction, directory)) await take(collection, direction, entry);
  });
}

/** Tells of a change. The notification's Undo takes back that one, and never another in its place. */
export function offerUndo(message: string, collection: EngineClient, batch: string | undefined): void {
  if (batch === undefined) return void inform(message);
  Promise.resolve(inform(message, 'Undo'))
    .then(async (chosen) => {
      if (chosen) await inTurn(() => take(collection, 'undo', { batch }));
    })
    .catch(showFailure);
}

/** One key too many must not take back what the user does not have in mind. */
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

/** Call it in turn. */
async function take(
  collection: EngineClient,
  direction: Direction,
  { batch, time }: { batch: string; time?: number },
  wayOn: Pick<UndoOptions, 'force' | 'skip'> = {},
): Promise<void> {
  await loadUnsavedTabs();
  const unsaved = new UnsavedFiles(collection);
  const result = await collection.engine[direction]({ batch, texts: unsaved.texts, ...wayOn });
  const { title = '', restored, refused, buffers = [] } = result;
  const { done } = WORDS[direction];
  if (result.batch === undefined) return void inform(`That change is already ${done.toLowerCase()}.`);
  if (result.moves) moveDrafts(collection, result.moves);
  collection.onChange();
  if (wayOn.skip) return void inform(`Skipped, and left as it is: ${title}.`);

  showRefusals((await unsaved.rewrite(buffers)).refused);
  if (restored.length > 0 || refused.length === 0)
    steps.fire({ collection, step: { direction, batch, title, time, files: restored } });
  if (refused.length === 0) return void inform(`${done}: ${title}.`);
  // An entry whose files were put back by other means has left the history, and blocks nothing.
  const again = await collection.engine[direction]({ batch, texts: unsaved.texts, dryRun: true });
  if (again.batch === undefined)
    return void inform(`There was nothing left to ${direction} of this: ${title}.`);
  // The answer may never come, so it is waited for out of turn.
  askAboutBlocked(collection, direction, result)
    .then(
      (chosen) => chosen && inTurn(() => take(collection, direction, { batch, time }, { [chosen]: true })),
    )
    .catch(showFailure);
}

/** After a reload, the editor tells of an unsaved text only once something has opened it. */
async function loadUnsavedTabs(): Promise<void> {
  const uris = vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .flatMap(({ isDirty, input }) => (isDirty && input instanceof vscode.TabInputText ? input.uri : []));
  await Promise.allSettled(uris.map((uri) => vscode.workspace.openTextDocument(uri)));
}

/** Of several collections, the one whose change was the last to be made, or the first to be made again. */
async function collectionToStep(
  collections: EngineClients,
  direction: Direction,
): Promise<EngineClient | undefined> {
  const waiting = await inTurn(() =>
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
  const place = activeFile() ?? (await chooseFolder());
  return place && collections.open(place);
}

async function chooseFolder(): Promise<vscode.Uri | undefined> {
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (folders.length === 0) void inform('Open the folder whose captions were changed first.');
  return (folders.length > 1 ? await vscode.window.showWorkspaceFolderPick() : folders.at(0))?.uri;
}
