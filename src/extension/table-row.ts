import type * as vscode from 'vscode';
import type { EngineClient, EngineClients } from './engine-clients';

/** Asking during the scan would hold up the other providers of an ordinary file. */
export async function findByTable(
  collections: EngineClients,
  uri: vscode.Uri,
): Promise<EngineClient | undefined> {
  const collection = collections.find(uri);
  if (!collection?.status?.items) return undefined;
  const tables = await collection.engine.tables().catch((): string[] => []);
  return tables.includes(collection.pathOf(uri)) ? collection : undefined;
}

/** The picture whose caption, in a table, has the cursor. */
export async function rowAtCursor(
  collection: EngineClient,
  { document, selection }: vscode.TextEditor,
): Promise<string | undefined> {
  const [path, offset] = [collection.pathOf(document.uri), document.offsetAt(selection.active)];
  return (await collection.engine.complete(path, document.getText(), offset))?.file;
}
