import * as vscode from 'vscode';
import { isCaptionPath, isSidecar } from '../engine/sidecar';
import type { Collection, Collections } from './collections';

export const CAPTION_LANGUAGE = 'caption';

/** Tells captions from other text files. Showing one starts its collection and gives it our language. */
export class CaptionFiles implements vscode.Disposable {
  private readonly verdicts = new WeakMap<vscode.TextDocument, Promise<boolean>>();
  /** Each gets our language once, so that a language chosen by the user stays. */
  private readonly relabelled = new WeakSet<vscode.TextDocument>();
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly collections: Collections) {
    let running = 0;
    this.subscriptions = vscode.Disposable.from(
      vscode.window.onDidChangeVisibleTextEditors(() => this.adoptVisible()),
      vscode.workspace.onDidSaveTextDocument(({ uri }) => {
        if (isCaptionPath(uri.fsPath)) collections.find(uri)?.takeInSave(uri);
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

  /** The collection that a document is a caption in. Outside the workspace, only a command starts one. */
  async collectionOf(document: vscode.TextDocument): Promise<Collection | undefined> {
    const { uri } = document;
    if (uri.scheme !== 'file' || !isCaptionPath(uri.fsPath)) return undefined;
    const verdict = this.verdicts.get(document) ?? isSidecar(uri.fsPath, document.getText());
    this.verdicts.set(document, verdict);
    if (!(await verdict)) return undefined;
    return vscode.workspace.getWorkspaceFolder(uri) ? this.collections.open(uri) : this.collections.find(uri);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private adoptVisible(): void {
    for (const { document } of vscode.window.visibleTextEditors) void this.adopt(document);
  }

  private async adopt(document: vscode.TextDocument): Promise<void> {
    // Its picture may have come or gone since the last look.
    this.verdicts.delete(document);
    const collection = await this.collectionOf(document);
    if (!collection) return;
    collection.tell((engine) => engine.focus(collection.pathOf(document.uri)));
    if (document.languageId !== 'plaintext' || document.isClosed || this.relabelled.has(document)) return;
    this.relabelled.add(document);
    await vscode.languages.setTextDocumentLanguage(document, CAPTION_LANGUAGE);
  }
}
