import * as vscode from 'vscode';
import type { Problem } from '../protocol/engine';
import { counted, messageOf } from '../protocol/wording';
import { withoutLinks } from './wording';

export function inform(message: string, ...actions: string[]): Thenable<string | undefined> {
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
