import * as vscode from 'vscode';
import { isTable, mayHoldCaptions } from '../caption-names';
import { sidecars } from '../on-demand';

/** Whether a file is the caption of one picture. */
export async function isCaption(uri: vscode.Uri): Promise<boolean> {
  if (!mayHoldCaptions(uri) || isTable(uri)) return false;
  const document = await Promise.resolve(vscode.workspace.openTextDocument(uri)).catch(() => undefined);
  return document !== undefined && sidecars().isSidecar(uri.fsPath, document.getText());
}

export function documentAt(uri: vscode.Uri): vscode.TextDocument | undefined {
  const wanted = uri.toString();
  return vscode.workspace.textDocuments.find((document) => document.uri.toString() === wanted);
}
