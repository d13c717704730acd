import * as vscode from 'vscode';
import { showFailure } from './notify';

/** Registers a command whose failure is shown as plain text: an error may quote a file name or a keyword. */
export function registerCommand(id: string, run: (...args: unknown[]) => unknown): vscode.Disposable {
  return vscode.commands.registerCommand(id, async (...args: unknown[]) => {
    try {
      await run(...args);
    } catch (error) {
      showFailure(error);
    }
  });
}

/** The file in the active tab, whichever editor shows it. */
export function activeFile(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  const showsFile = input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom;
  return showsFile && input.uri.scheme === 'file' ? input.uri : undefined;
}
