import * as vscode from 'vscode';

/** Asks in a modal dialog. Resolves to the chosen action, or to nothing if the user backs out. */
export async function askInDialog(question: string, detail: string | undefined, ...actions: string[]) {
  const chosen = await vscode.window.showWarningMessage(question, { modal: true, detail }, ...actions);
  // The editor hands the keyboard back to a text editor, but not to a webview.
  if (vscode.window.tabGroups.activeTabGroup.activeTab?.input instanceof vscode.TabInputWebview)
    await vscode.commands.executeCommand('workbench.action.focusActiveEditorGroup');
  return chosen;
}
