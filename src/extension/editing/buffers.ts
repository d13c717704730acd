import * as vscode from 'vscode';
import type { EditResult } from '../../protocol/editing';
import type { Item, Problem } from '../../protocol/engine';
import { fileOf, isNewCaption } from '../caption-names';
import type { EngineClient } from '../engine-clients';

/** A collection's files with unsaved changes, by path. Which of them hold captions is for the engine to say. */
export function unsavedDocuments(collection: EngineClient): Map<string, vscode.TextDocument> {
  return new Map(
    vscode.workspace.textDocuments
      .filter(({ isDirty, uri }) => isNewCaption(uri) || (isDirty && uri.scheme === 'file'))
      .map((document) => [collection.pathOf(fileOf(document.uri)), document] as const)
      .filter(([path]) => !path.startsWith('../')),
  );
}

/** An item's sidecar if that has unsaved changes, or the new caption that will be its sidecar. */
export async function unsavedCaption(
  collection: EngineClient,
  { file, sidecar, language }: Pick<Item, 'file' | 'sidecar' | 'language'>,
): Promise<vscode.TextDocument | undefined> {
  const unsaved = unsavedDocuments(collection);
  if (sidecar !== undefined) return unsaved.get(sidecar);
  for (const [path, document] of unsaved) {
    const owner = document.isUntitled ? await collection.engine.focus(path) : undefined;
    if (owner?.file === file && (language === undefined || owner.language === language)) return document;
  }
  return undefined;
}

/** Edits go to a sidecar's unsaved text, so that is what they must start from. */
export function withUnsavedText(collection: EngineClient, items: Item[]): Promise<Item[]> {
  return Promise.all(
    items.map(async (item) => {
      const document = await unsavedCaption(collection, item);
      return document ? collection.engine.item(item.file, document.getText()) : item;
    }),
  );
}

/** The unsaved text at one moment, for the engine to work from. */
export class UnsavedFiles {
  readonly texts: Record<string, string>;
  private readonly documents: Map<string, vscode.TextDocument>;

  constructor(collection: EngineClient) {
    this.documents = unsavedDocuments(collection);
    this.texts = Object.fromEntries(
      [...this.documents].map(([path, document]) => [path, document.getText()]),
    );
  }

  /** Puts the engine's new text in each buffer that has not changed meanwhile. Resolves to those that have. */
  async rewrite(buffers: EditResult['buffers']): Promise<Problem[]> {
    const refused: Problem[] = [];
    for (const { path, text } of buffers) {
      const document = this.documents.get(path);
      if (!document || !(await rewriteBuffer(document, this.texts[path], text)))
        refused.push({ file: path, path, message: 'It was edited at the same moment. Try again.' });
    }
    return refused;
  }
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
