import * as vscode from 'vscode';
import { isCaptionPath, isSidecar } from '../../engine/sidecar';

export async function isCaption(uri: vscode.Uri): Promise<boolean> {
  if (uri.scheme !== 'file' || !isCaptionPath(uri.fsPath)) return false;
  return isSidecar(uri.fsPath, documentAt(uri)?.getText() ?? '');
}

export function documentAt(uri: vscode.Uri): vscode.TextDocument | undefined {
  const wanted = uri.toString();
  return vscode.workspace.textDocuments.find((document) => document.uri.toString() === wanted);
}
