/** Notifications, dialogs, and progress that can be cancelled. */

import * as vscode from 'vscode';
import type { Problem } from '../protocol/engine';
import { counted, messageOf } from '../protocol/wording';
import { withoutLinks } from './markup';

/** The editor's token as the signal that the engine's calls take. */
export function signalOf(token: vscode.CancellationToken): AbortSignal {
  const controller = new AbortController();
  if (token.isCancellationRequested) controller.abort();
  token.onCancellationRequested(() => controller.abort());
  return controller.signal;
}

/** In a dialog, this action takes the place of Cancel. */
export const NOT_NOW = 'Not Now';

/** Asks in a modal dialog. Resolves to the chosen action, or to nothing if the user backs out. */
export async function askInDialog(question: string, detail: string | undefined, ...actions: string[]) {
  const items = actions.map((title) => ({ title, isCloseAffordance: title === NOT_NOW }));
  const chosen = await vscode.window.showWarningMessage(question, { modal: true, detail }, ...items);
  // The editor hands the keyboard back to a text editor, but not to a webview.
  if (vscode.window.tabGroups.activeTabGroup.activeTab?.input instanceof vscode.TabInputWebview)
    await vscode.commands.executeCommand('workbench.action.focusActiveEditorGroup');
  return chosen?.title;
}

export async function inform(message: string, ...actions: string[]): Promise<string | undefined> {
  return vscode.window.showInformationMessage(withoutLinks(message), ...actions);
}

export function warn(message: string): void {
  void vscode.window.showWarningMessage(withoutLinks(message));
}

export function showFailure(error: unknown): void {
  void vscode.window.showErrorMessage(withoutLinks(`Captionwalk: ${messageOf(error)}`));
}

export function showRefusals(refused: Problem[], outcome: 'unchanged' | 'out' = 'unchanged'): void {
  if (refused.length === 0) return;
  const reasons = refused.slice(0, 3).map(({ path, message }) => `${path}: ${message.replace(/\.$/, '')}`);
  if (refused.length > reasons.length) reasons.push(`and ${refused.length - reasons.length} more`);
  warn(`Left ${counted(refused.length, 'caption')} ${outcome}. ${reasons.join('; ')}.`);
}

/** Shows `title` in the status bar for as long as the work lasts. */
export function whileBusy<T>(title: string, work: () => Promise<T>): Thenable<T> {
  return vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title }, work);
}

/** Shows `title` in a notification with a Cancel button, for as long as the work lasts. */
export function withCancel<T>(title: string, work: Parameters<typeof vscode.window.withProgress<T>>[1]) {
  const location = vscode.ProgressLocation.Notification;
  return vscode.window.withProgress({ location, title, cancellable: true }, work);
}

export const diagnosticOf = (range: vscode.Range, message: string, severity: vscode.DiagnosticSeverity) =>
  Object.assign(new vscode.Diagnostic(range, message, severity), { source: 'Captionwalk' });
