/** Tells which documents hold captions, and whose: sidecars, rows of tables and front matter. */

import * as vscode from 'vscode';
import { fileOf, isDocument, isMarkdown, isPlainText, isTable, mayHoldCaptions } from './caption-names';
import type { EngineClient, EngineClients } from './engine-clients';
import { sidecars } from './on-demand';
import { mayBeInPicture } from './sentences/picture-marks';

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
  return (await collection.engine.complete(path, document.getText(), offset, { keywordsOnly: true }))?.file;
}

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

const FENCE = /^(---|\+\+\+)\s*$/;
/** A field of YAML or TOML, as against an entry of the list under one. */
const FIELD = /^["']?([\w-]+)["']?\s*[:=]/;
const MOST_LINES = 200;

/** A quick test for a cursor in the front matter's tags. It runs at every key, so it must not start the engine. */
function mayBeInTags(document: vscode.TextDocument, { line }: vscode.Position): boolean {
  if (line === 0 || line > MOST_LINES || !FENCE.test(document.lineAt(0).text)) return false;
  const lines = document.getText(new vscode.Range(1, 0, line + 1, 0)).split(/\r?\n/);
  if (lines.some((text) => FENCE.test(text))) return false;
  const field = lines.map((text) => FIELD.exec(text)?.[1]).findLast(Boolean);
  return /^(tags?|keywords)$/i.test(field ?? '');
}

export const CAPTION_LANGUAGE = 'caption';

interface DocumentPosition {
  collection: EngineClient;
  path: string;
  text: string;
  offset: number;
}

/** Tells captions from other files. Showing one starts its collection, and plain text gets our language. */
export class CaptionFiles implements vscode.Disposable {
  private readonly verdicts = new WeakMap<vscode.TextDocument, Promise<boolean>>();
  /** A document gets the caption language only once, so that a language chosen by the user stays. */
  private readonly relabelled = new WeakSet<vscode.TextDocument>();
  private readonly shown = new vscode.EventEmitter<{ collection: EngineClient; uri: vscode.Uri }>();
  private readonly subscriptions: vscode.Disposable;

  /** A sidecar has come into view, and its picture has been looked at. */
  readonly onDidShow = this.shown.event;

  constructor(private readonly collections: EngineClients) {
    let running = 0;
    this.subscriptions = vscode.Disposable.from(
      this.shown,
      vscode.window.onDidChangeVisibleTextEditors(() => this.adoptVisible()),
      vscode.workspace.onDidSaveTextDocument(({ uri }) => {
        if (mayHoldCaptions(uri) || isMarkdown(uri)) collections.find(uri)?.takeInSave(uri);
      }),
      // A caption outside the workspace may have been waiting for a command to start its collection.
      collections.onDidChange(() => {
        const started = collections.all().length > running;
        running = collections.all().length;
        if (started) this.adoptVisible();
      }),
    );
    this.adoptVisible();
  }

  /** The cursor's place in a caption. Undefined if the document holds none. */
  async placeOf(
    document: vscode.TextDocument,
    position: vscode.Position,
  ): Promise<DocumentPosition | undefined> {
    const inTags = isMarkdown(document.uri) && mayBeInTags(document, position);
    if (!inTags && !mayHoldCaptions(document.uri)) return undefined;
    const [text, offset] = [document.getText(), document.offsetAt(position)];
    const collection = inTags
      ? this.collections.find(document.uri)
      : ((await this.openBySidecar(document)) ?? (await findByTable(this.collections, document.uri)));
    await collection?.savesTakenIn;
    return collection && { collection, path: collection.pathOf(document.uri), text, offset };
  }

  /** Opening a document starts nothing, but asking for its tags does. */
  startForTags(document: vscode.TextDocument, position: vscode.Position): void {
    const folder = isMarkdown(document.uri) && vscode.workspace.getWorkspaceFolder(document.uri);
    if (folder && mayBeInTags(document, position)) this.collections.open(document.uri);
  }

  /** The cursor's place in a picture's markup, if it is in one. This starts no collection, and waits for no scan. */
  placeInDocument(document: vscode.TextDocument, position: vscode.Position): DocumentPosition | undefined {
    const collection = isDocument(document.uri) ? this.collections.find(document.uri) : undefined;
    if (!collection?.status?.items) return undefined;
    const [text, offset] = [document.getText(), document.offsetAt(position)];
    if (!mayBeInPicture(text, offset)) return undefined;
    return { collection, path: collection.pathOf(document.uri), text, offset };
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** Outside the workspace, only a command starts a collection. */
  private async openBySidecar(document: vscode.TextDocument): Promise<EngineClient | undefined> {
    const uri = document.uri.with({ scheme: 'file' });
    const verdict = this.verdicts.get(document) ?? sidecars().isSidecar(uri.fsPath, document.getText());
    this.verdicts.set(document, verdict);
    if (!(await verdict)) return undefined;
    return vscode.workspace.getWorkspaceFolder(uri) ? this.collections.open(uri) : this.collections.find(uri);
  }

  private adoptVisible(): void {
    for (const { document } of vscode.window.visibleTextEditors) {
      if (mayHoldCaptions(document.uri)) void this.adopt(document);
    }
  }

  private async adopt(document: vscode.TextDocument): Promise<void> {
    const { uri } = document;
    // Its picture may have come or gone since the last look.
    this.verdicts.delete(document);
    const collection = await this.openBySidecar(document);
    if (!collection) return;
    collection.tell(async (engine) => {
      if (await engine.focus(collection.pathOf(uri))) this.shown.fire({ collection, uri });
    });
    if (!isPlainText(uri) || document.languageId !== 'plaintext') return;
    if (document.isClosed || this.relabelled.has(document)) return;
    this.relabelled.add(document);
    await vscode.languages.setTextDocumentLanguage(document, CAPTION_LANGUAGE);
  }
}
