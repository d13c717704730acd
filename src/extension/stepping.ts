/** Next Caption, Previous Caption and Next Uncaptioned, for those who caption in the text editor. */

import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import pLimit from 'p-limit';
import * as vscode from 'vscode';
import { mediumOf } from '../protocol/file-kinds';
import { CAPTION_LANGUAGE, rowAtCursor } from './caption-files';
import { fileOf, isNewCaption, isPlainText, isTable } from './caption-names';
import { activeFile, allTabs, registerCommand } from './command';
import { planBatch } from './editing/apply-edits';
import { unsavedCaption } from './editing/buffers';
import type { EngineClient, EngineClients } from './engine-clients';
import { folderFor } from './folders/folder';
import { inform, showFailure } from './notify';
import { hasPreview, showPanel } from './panel/show-panel';

/** A caption that has never been saved is an `untitled` document, with the path that its file will have. */
async function showNewCaption(file: vscode.Uri, options: vscode.TextDocumentShowOptions): Promise<void> {
  const uri = file.with({ scheme: 'untitled' });
  const opened = await vscode.workspace.openTextDocument(uri);
  const document = await vscode.languages.setTextDocumentLanguage(opened, CAPTION_LANGUAGE);
  const selection = new vscode.Range(endOf(document), endOf(document));
  const { viewColumn } = await vscode.window.showTextDocument(document, { ...options, selection });
  // A changed document that has no tab soon gets one in the active group, and a busy machine loses that race.
  const twins = tabsOf(uri).filter(({ group }) => group.viewColumn !== viewColumn);
  await vscode.window.tabGroups.close(twins, true);
}

const endOf = (document: vscode.TextDocument) => document.positionAt(document.getText().trimEnd().length);

const tabsOf = (uri: vscode.Uri) =>
  allTabs().filter(
    ({ input }) => input instanceof vscode.TabInputText && input.uri.toString() === uri.toString(),
  );

/** The editor lets no extension refuse a save, so a blank new caption is taken back once it is written. */
function keepBlankCaptionsUnsaved(): vscode.Disposable {
  const removed = new Set<string>();

  async function remove(saved: vscode.TextDocument): Promise<void> {
    const wasNew = vscode.workspace.textDocuments.some(
      ({ uri, languageId }) =>
        isNewCaption(uri) && languageId === CAPTION_LANGUAGE && fileOf(uri).fsPath === saved.uri.fsPath,
    );
    if (!wasNew || saved.getText().trim()) return;
    await vscode.workspace.fs.delete(saved.uri);
    removed.add(saved.uri.toString());
    await reopen();
  }

  /** The saved file's tab replaces the new caption's, before or after the file is removed. */
  async function reopen(): Promise<void> {
    for (const tab of removed.size > 0 ? allTabs() : []) {
      const uri = tab.input instanceof vscode.TabInputText ? tab.input.uri : undefined;
      if (!uri || !removed.delete(uri.toString()) || existsSync(uri.fsPath) || tab.isDirty) continue;
      const { viewColumn, isActive } = tab.group;
      await showNewCaption(uri, { viewColumn, preserveFocus: !isActive });
      const stale = tabsOf(uri).filter(({ isDirty }) => !isDirty);
      await vscode.window.tabGroups.close(stale, true);
    }
  }

  return vscode.Disposable.from(
    vscode.workspace.onDidSaveTextDocument((saved) => remove(saved).catch(showFailure)),
    vscode.window.tabGroups.onDidChangeTabs(() => reopen().catch(showFailure)),
  );
}

type StepTarget = 'next' | 'previous' | 'uncaptioned';

const atTheEnd = (noun: string): Record<StepTarget, string> => ({
  next: `This is the last ${noun}.`,
  previous: `This is the first ${noun}.`,
  uncaptioned: `Every other ${noun} has a caption.`,
});

/** The last step's item and caption file. Their tabs are closed on leaving, or a day's work would leave hundreds. */
let visited: { file: string; path: string } | undefined;

export function registerStepping(collections: EngineClients): vscode.Disposable {
  // A quick second press starts from where the first one lands.
  const queue = pLimit(1);
  const stepper = (direction: StepTarget) => () => queue(() => step(collections, direction));
  return vscode.Disposable.from(
    registerCommand('captionwalk.nextCaption', stepper('next')),
    registerCommand('captionwalk.previousCaption', stepper('previous')),
    registerCommand('captionwalk.nextUncaptioned', stepper('uncaptioned')),
    keepBlankCaptionsUnsaved(),
  );
}

async function step(collections: EngineClients, direction: StepTarget): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  const uri = activeFile();
  const own = uri && collections.open(uri);
  const from = own && (await itemAt(own, uri, editor));
  if (!from && direction !== 'uncaptioned') return void inform('Open an item or its caption first.');
  const collection = from ? own : (await folderFor(collections, undefined))?.collection;
  if (!collection) return;

  // After a click on the picture, the caption that is being left is in the group beside it.
  const left = from && (editor?.document ?? (await unsavedCaption(collection, from)));
  const last = from && visited?.file === from.file ? visited : undefined;
  const beside = vscode.window.visibleTextEditors.find(
    ({ document }) => document === left || fileOf(document.uri).fsPath === last?.path,
  );
  const column =
    editor?.viewColumn ?? beside?.viewColumn ?? vscode.window.tabGroups.activeTabGroup.viewColumn;
  const isBlank = left?.isUntitled && !left.getText().trim();
  if (left?.isDirty && !isBlank) {
    if (!(await left.save())) return;
    collection.takeInSave(fileOf(left.uri));
    await collection.savesTakenIn;
  }

  const file = await destination(collection, from?.file, direction);
  if (file === undefined)
    return void inform(
      from ? atTheEnd(collection.noun)[direction] : `No ${collection.noun} lacks a caption.`,
    );
  const ours = last ? [vscode.Uri.file(last.path), collection.uriOf(last.file)] : [];
  const path = await captionPathOf(collection, file, from?.language);
  if (path === undefined) return;
  await show(collection, file, collection.uriOf(path), column);

  if (isBlank && !left.getText().trim()) await discard(left, column);
  await closeTabs(ours);
}

/** In a table, the item is that of the cursor's row. */
async function itemAt(collection: EngineClient, uri: vscode.Uri, editor?: vscode.TextEditor) {
  if (!editor || !isTable(uri)) return collection.engine.focus(collection.pathOf(uri));
  const file =
    (await rowAtCursor(collection, editor)) ?? (visited?.path === uri.fsPath ? visited.file : undefined);
  return file === undefined ? undefined : { file, language: undefined, sidecar: undefined };
}

async function destination({ engine }: EngineClient, from: string | undefined, direction: StepTarget) {
  const { files } = await engine.list();
  const place = from === undefined ? -1 : files.indexOf(from);
  if (direction !== 'uncaptioned') return files[place + (direction === 'next' ? 1 : -1)];
  const uncaptioned = new Set(await engine.select({ where: 'uncaptioned' }));
  return [...files.slice(place + 1), ...files.slice(0, Math.max(place, 0))].find((file) =>
    uncaptioned.has(file),
  );
}

/** The file that holds an item's caption, or that a new keyword would go to. A step keeps its language. */
async function captionPathOf(collection: EngineClient, file: string, language?: string) {
  const [{ sidecar, captionFiles }] = await collection.engine.items([file]);
  const existing = sidecar ?? captionFiles.at(0);
  if (existing && !language) return existing;
  // No caption has this keyword, so planning to add it always names a file.
  const plan = await planBatch(collection, { edits: [{ files: [file], language, add: [randomUUID()] }] });
  // Where no caption can be written, the step lands on the picture.
  return plan && (plan.result.changed.at(0)?.paths[0] ?? file);
}

async function show(collection: EngineClient, file: string, caption: vscode.Uri, column: vscode.ViewColumn) {
  const picture = collection.uriOf(file);
  const exists = existsSync(caption.fsPath);
  visited = { file, path: caption.fsPath };
  if (mediumOf(file) === 'document')
    return void (await vscode.window.showTextDocument(caption, { viewColumn: column }));
  if (!hasPreview(picture)) await showPanel();
  if (caption.fsPath === picture.fsPath || !(exists || isPlainText(caption))) {
    await vscode.commands.executeCommand('vscode.open', picture, { viewColumn: column });
    return void inform(
      `${posix.basename(file)} has no caption file to type in yet. Add a first keyword in the panel.`,
    );
  }

  // The picture goes first, since opening it makes its group the active one.
  const beside = { viewColumn: column + 1, preserveFocus: true, preview: true };
  if (hasPreview(picture)) await vscode.commands.executeCommand('vscode.open', picture, beside);
  if (!exists) return showNewCaption(caption, { viewColumn: column });
  const document = await vscode.workspace.openTextDocument(caption);
  const row = isTable(caption) ? rowOf(document.getText(), posix.basename(file)) : 0;
  const cursor = isPlainText(caption) ? endOf(document) : document.positionAt(row);
  await vscode.window.showTextDocument(document, {
    viewColumn: column,
    selection: new vscode.Range(cursor, cursor),
  });
}

/** Where a table names a picture: "1.png" is not the one in "11.png". */
function rowOf(text: string, name: string): number {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1))
    if (/^[\s"',;/\\]?$/.test(text.charAt(at - 1))) return at;
  return 0;
}

/** A new file counts as changed even while it is empty, and only this command closes it without asking. */
async function discard(document: vscode.TextDocument, viewColumn: vscode.ViewColumn): Promise<void> {
  await vscode.window.showTextDocument(document, { viewColumn });
  if (vscode.window.activeTextEditor?.document === document)
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
}

/** But not one that is on show, as a table is that holds the next caption too. */
async function closeTabs(uris: vscode.Uri[]): Promise<void> {
  const shows = ({ input }: vscode.Tab) =>
    (input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom) &&
    uris.some(({ fsPath }) => fsPath === input.uri.fsPath);
  const tabs = allTabs().filter(shows);
  await vscode.window.tabGroups.close(
    tabs.filter(({ isActive, isDirty, isPinned }) => !isActive && !isDirty && !isPinned),
    true,
  );
}
