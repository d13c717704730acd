/** Steps through the editor's API. The window's folder is shared, so each test lays out files of its own. */
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import * as vscode from 'vscode';
import { drawPicture, type Family } from '../../fixtures/pictures';

const WAIT_MS = 30_000;
const made: vscode.Uri[] = [];
let variant = 20;

export const uriOf = (path: string) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, path);
export const onDisk = ({ fsPath }: vscode.Uri) =>
  existsSync(fsPath) ? readFileSync(fsPath, 'utf8') : undefined;

export async function eventually(check: () => unknown): Promise<void> {
  for (const deadline = Date.now() + WAIT_MS; ; await delay(100)) {
    try {
      await check();
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export async function addFile(path: string, content: string | Buffer): Promise<vscode.Uri> {
  await vscode.workspace.fs.writeFile(uriOf(path), Buffer.from(content));
  made.push(uriOf(path));
  return uriOf(path);
}

export async function addItem(family: Family['name'], text?: string | Buffer, directory = '.') {
  const stem = `${directory}/${family}-${++variant}-${Date.now()}`;
  const picture = await addFile(`${stem}.png`, await drawPicture(family, variant));
  if (text === undefined) made.push(uriOf(`${stem}.txt`));
  else await addFile(`${stem}.txt`, text);
  return { picture, caption: uriOf(`${stem}.txt`) };
}

export async function cleanUp(): Promise<void> {
  while (vscode.window.tabGroups.activeTabGroup.activeTab) {
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  }
  for (const uri of made.splice(0)) if (existsSync(uri.fsPath)) await vscode.workspace.fs.delete(uri);
}

/** Shows a file and replaces its text, without saving. */
export async function typeInto(uri: vscode.Uri, text: string): Promise<vscode.TextDocument> {
  const { document } = await vscode.window.showTextDocument(uri);
  const edit = new vscode.WorkspaceEdit();
  edit.replace(uri, new vscode.Range(0, 0, document.lineCount, 0), text);
  assert.ok(await vscode.workspace.applyEdit(edit));
  return document;
}

/** Our items for a cursor at the end of the text, in the list's order. */
export async function completions(document: vscode.TextDocument, { trigger = undefined, resolve = 0 } = {}) {
  const { items } = await vscode.commands.executeCommand<vscode.CompletionList>(
    'vscode.executeCompletionItemProvider',
    document.uri,
    document.positionAt(document.getText().length),
    trigger,
    resolve,
  );
  return items.filter(({ kind }) => kind === vscode.CompletionItemKind.Keyword);
}

export const offered = async (document: vscode.TextDocument) =>
  (await completions(document)).map(({ insertText }) => String(insertText).trim());

/** Runs Suggest Keywords, ticks a keyword in its real quick pick, and accepts. */
export async function addByCommand(uri: vscode.Uri | undefined, keyword: string): Promise<void> {
  const { createQuickPick } = vscode.window;
  let pick: vscode.QuickPick<vscode.QuickPickItem>;
  Object.assign(vscode.window, {
    createQuickPick() {
      pick = createQuickPick();
      return pick;
    },
  });
  try {
    const command = vscode.commands.executeCommand('captionwalk.suggestKeywords', uri);
    await eventually(async () => {
      assert.equal(pick.busy, false);
      pick.selectedItems = pick.items.filter(({ label }) => label === keyword);
      // A tick that is set while the rows are being redrawn is taken off again.
      await delay(300);
      assert.deepEqual(
        pick.selectedItems.map(({ label }) => label),
        [keyword],
      );
    });
    await vscode.commands.executeCommand('workbench.action.acceptSelectedQuickOpenItem');
    await command;
  } finally {
    Object.assign(vscode.window, { createQuickPick });
  }
}
