/** A caption that has never been saved is an `untitled` document, with the path that its file will have. */

import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import { CAPTION_LANGUAGE } from '../caption-files';
import { fileOf, isNewCaption } from '../caption-names';
import { allTabs } from '../command';
import { showFailure } from '../notify';

export async function openNewCaption(file: vscode.Uri): Promise<vscode.TextDocument> {
  const document = await vscode.workspace.openTextDocument(file.with({ scheme: 'untitled' }));
  return vscode.languages.setTextDocumentLanguage(document, CAPTION_LANGUAGE);
}

/** The editor lets no extension refuse a save, so a blank new caption is taken back once it is written. */
export function keepBlankCaptionsUnsaved(): vscode.Disposable {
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
      await vscode.window.showTextDocument(await openNewCaption(uri), {
        viewColumn,
        preserveFocus: !isActive,
      });
      const stale = allTabs().filter(
        ({ input, isDirty }) =>
          input instanceof vscode.TabInputText && input.uri.toString() === uri.toString() && !isDirty,
      );
      await vscode.window.tabGroups.close(stale, true);
    }
  }

  return vscode.Disposable.from(
    vscode.workspace.onDidSaveTextDocument((saved) => remove(saved).catch(showFailure)),
    vscode.window.tabGroups.onDidChangeTabs(() => reopen().catch(showFailure)),
  );
}
