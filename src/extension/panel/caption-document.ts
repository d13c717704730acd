import * as vscode from 'vscode';
import { fileOf, isTable, mayHoldCaptions } from '../caption-names';
import { sidecars } from '../on-demand';

/** Whether a file is the caption of one picture. */
export async function isCaption(uri: vscode.Uri): Promise<boolean> {
  if (!mayHoldCaptions(uri) || isTable(uri)) return false;
  const document =
    documentAt(uri) ?? (await Promise.resolve(vscode.workspace.openTextDocument(uri)).catch(() => undefined));
  return document !== undefined && sidecars().isSidecar(uri.fsPath, document.getText());
}

/** A new caption comes first, since the document of a removed file may linger. */
export function documentAt(uri: vscode.Uri): vscode.TextDocument | undefined {
  const wanted = fileOf(uri).toString();
  const open = vscode.workspace.textDocuments.filter(
    (document) => fileOf(document.uri).toString() === wanted,
  );
  return open.find(({ isUntitled }) => isUntitled) ?? open.at(0);
}
