import * as vscode from 'vscode';
import { isCaptionPath, isPicture, isSidecar } from '../../engine/sidecar';

/** The first picture or caption file that is showing in one of the editor groups. */
export async function activeFile(groups: readonly vscode.TabGroup[]): Promise<vscode.Uri | undefined> {
  for (const { activeTab } of groups) {
    const input = activeTab?.input;
    if (!(input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom)) continue;
    if (input.uri.scheme !== 'file' || !vscode.workspace.getWorkspaceFolder(input.uri)) continue;
    if (isPicture(input.uri.fsPath) || (await isCaption(input.uri))) return input.uri;
  }
  return undefined;
}

export async function isCaption(uri: vscode.Uri): Promise<boolean> {
  return isCaptionPath(uri.fsPath) && isSidecar(uri.fsPath, documentAt(uri)?.getText() ?? '');
}

export function documentAt(uri: vscode.Uri): vscode.TextDocument | undefined {
  const wanted = uri.toString();
  return vscode.workspace.textDocuments.find((document) => document.uri.toString() === wanted);
}
