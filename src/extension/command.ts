import * as vscode from 'vscode';
import type { Place } from '../protocol/workbench-page';
import { fileOf } from './caption-names';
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

/** The file in the active tab, whichever editor shows it. That of a new caption does not exist yet. */
export function activeFile(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  const showsFile = input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom;
  const uri = showsFile ? fileOf(input.uri) : undefined;
  return uri?.scheme === 'file' ? uri : undefined;
}

/** The Explorer passes a command the clicked file and the selection. A tab passes its file and something else. */
export function givenFiles(clicked: unknown, selection?: unknown): vscode.Uri[] {
  const given = Array.isArray(selection) && selection.length > 0 ? selection : [clicked];
  return given.filter((uri) => uri instanceof vscode.Uri);
}

export const allTabs = () => vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs);

export function quickFix(title: string, command: string, ...args: unknown[]): vscode.CodeAction {
  return { title, kind: vscode.CodeActionKind.QuickFix, command: { title, command, arguments: args } };
}

export function registerQuickFixes(
  selector: vscode.DocumentSelector,
  provideCodeActions: vscode.CodeActionProvider['provideCodeActions'],
) {
  const metadata = { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] };
  return vscode.languages.registerCodeActionsProvider(selector, { provideCodeActions }, metadata);
}

export const openWorkbench = (clicked: unknown, place: Place) =>
  vscode.commands.executeCommand('captionwalk.openWorkbench', clicked, place);
