import * as vscode from 'vscode';
import { isCaptionPath } from '../engine/sidecar';
import type { Collection } from './collection';

/** A collection's caption files with unsaved changes, by path. */
export function unsavedCaptions(collection: Collection): Map<string, vscode.TextDocument> {
  return new Map(
    vscode.workspace.textDocuments
      .filter(({ isDirty, uri }) => isDirty && uri.scheme === 'file' && isCaptionPath(uri.fsPath))
      .map((document) => [collection.pathOf(document.uri), document] as const)
      .filter(([path]) => !path.startsWith('../')),
  );
}

/**
 * Turns `before` into `after` with one small edit, which leaves the cursor alone and which Ctrl+Z takes back.
 * False if the document no longer holds `before`.
 */
export async function rewriteBuffer(
  document: vscode.TextDocument,
  before: string,
  after: string,
): Promise<boolean> {
  if (document.isClosed || document.getText() !== before) return false;
  const [old, fresh] = [characters(before), characters(after)];
  const shorter = Math.min(old.length, fresh.length);
  let head = 0;
  while (head < shorter && old[head] === fresh[head]) head++;
  let tail = 0;
  while (head + tail < shorter && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;

  const positionOf = (index: number) => document.positionAt(old.slice(0, index).join('').length);
  const edit = new vscode.WorkspaceEdit();
  const range = new vscode.Range(positionOf(head), positionOf(old.length - tail));
  edit.replace(document.uri, range, fresh.slice(head, fresh.length - tail).join(''));
  // The edit carries the document's version, so the editor rejects it if a key was pressed meanwhile.
  return vscode.workspace.applyEdit(edit);
}

/** An edit must split neither a surrogate pair nor a CRLF. */
function characters(text: string): string[] {
  return text.match(/\r\n|./gsu) ?? [];
}
