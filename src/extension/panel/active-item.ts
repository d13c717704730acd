import { basename } from 'node:path';
import * as vscode from 'vscode';
import { mediumOf } from '../../protocol/file-kinds';
import type { ActivePicture, PanelState } from '../../protocol/panel';
import { fileOf, isTable } from '../caption-names';
import { activeFile } from '../command';
import { unsavedCaption } from '../editing/buffers';
import type { EngineClient, EngineClients } from '../engine-clients';
import { sidecars } from '../on-demand';
import { findByTable, rowAtCursor } from '../table-row';
import { documentAt, isCaption } from './caption-document';

interface PanelSubject {
  collection: EngineClient;
  item?: Omit<ActivePicture, 'text'> & { sidecar?: vscode.Uri };
  leftOut?: string;
}

/** Finding a row sends the whole table to the engine, so it waits for the cursor to rest. */
const REST_MS = 150;

/** Keeps the panel's state in step with the editor. It starts and asks nothing while the view is hidden. */
export class ActiveItemTracker implements vscode.Disposable {
  private file?: vscode.Uri;
  private subject?: PanelSubject;
  private revision = 0;
  private tabChanges = 0;
  private resting?: NodeJS.Timeout;
  private readonly listeners: vscode.Disposable[];

  constructor(
    private readonly view: vscode.WebviewView,
    private readonly collections: EngineClients,
    private readonly show: (state: PanelState) => void,
  ) {
    const { tabGroups } = vscode.window;
    const follow = () => this.follow();
    const edited = ({ uri }: vscode.TextDocument) => {
      if (fileOf(uri).toString() === this.subject?.item?.sidecar?.toString()) this.publish();
    };
    this.listeners = [
      view.onDidChangeVisibility(follow),
      tabGroups.onDidChangeTabs(follow),
      tabGroups.onDidChangeTabGroups(follow),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
        if (!isTable(textEditor.document.uri)) return;
        clearTimeout(this.resting);
        this.resting = setTimeout(follow, REST_MS);
      }),
      vscode.workspace.onDidChangeWorkspaceFolders(follow),
      vscode.workspace.onDidChangeTextDocument(({ document }) => edited(document)),
      vscode.workspace.onDidCloseTextDocument(edited),
      collections.onDidChange((changed) => {
        if (changed === this.subject?.collection) {
          this.revision++;
          void this.lookUp();
        } else if (changed.loose) void follow();
      }),
    ];
  }

  /** Takes the active tab's file if it is an item or a caption, or a table's row. Otherwise keeps the last. */
  async follow(): Promise<void> {
    if (!this.view.visible) return;
    const change = ++this.tabChanges;
    const file = (await this.pictureInRow()) ?? activeFile();
    const isNew = file && file.toString() !== this.file?.toString() && this.inReach(file);
    const taken =
      isNew &&
      (sidecars().isMedia(file.fsPath) || (await isCaption(file)) || (await this.isDocumentItem(file)));
    if (change !== this.tabChanges) return;
    if (taken) this.file = file;
    await this.lookUp();
  }

  dispose(): void {
    clearTimeout(this.resting);
    for (const listener of this.listeners) listener.dispose();
  }

  private async pictureInRow(): Promise<vscode.Uri | undefined> {
    const editor = vscode.window.activeTextEditor;
    if (!editor || !isTable(editor.document.uri)) return undefined;
    const collection = await findByTable(this.collections, editor.document.uri);
    if (!collection) return undefined;
    const file = await rowAtCursor(collection, editor).catch(() => undefined);
    return file === undefined ? undefined : collection.uriOf(file);
  }

  /** Only the engine can tell a page from a stray README. Asking must not make its directory part of the scan. */
  private async isDocumentItem(file: vscode.Uri): Promise<boolean> {
    if (mediumOf(file.path) !== 'document') return false;
    const collection =
      this.collections.find(file) ??
      this.collections.open(vscode.workspace.getWorkspaceFolder(file)?.uri ?? file);
    void this.lookUp();
    return Boolean(await collection.engine.focus(collection.pathOf(file)).catch(() => undefined));
  }

  /** Outside the workspace, only a command starts a collection. */
  private inReach(file: vscode.Uri): boolean {
    return Boolean(vscode.workspace.getWorkspaceFolder(file) ?? this.collections.find(file));
  }

  private async lookUp(): Promise<void> {
    if (!this.view.visible) return;
    if (this.file && !this.inReach(this.file)) this.file = undefined;
    const { file } = this;
    const start = file ?? this.collections.all()[0]?.root ?? firstLocalFolder();
    const collection = start && this.collections.open(start);
    if (collection !== this.subject?.collection) this.subject = collection && { collection };
    // Progress is shown at once: finding the item may have to wait for the scan.
    this.publish();
    if (!collection || !file) return;

    const subject = await subjectOf(collection, file);
    if (file.toString() !== this.file?.toString() || collection !== this.subject?.collection) return;
    this.subject = subject;
    this.publish();
  }

  private publish(): void {
    if (!this.view.visible) return;
    this.show(this.subject ? stateOf(this.subject, this.revision) : {});
  }
}

function firstLocalFolder(): vscode.Uri | undefined {
  return vscode.workspace.workspaceFolders?.find(({ uri }) => uri.scheme === 'file')?.uri;
}

async function subjectOf(collection: EngineClient, uri: vscode.Uri): Promise<PanelSubject> {
  const path = collection.pathOf(uri);
  try {
    const item = await collection.engine.focus(path);
    if (!item) return { collection, leftOut: path };
    const { mtime } = await vscode.workspace.fs.stat(collection.uriOf(item.file));
    const unsaved = await unsavedCaption(collection, item);
    const saved = item.sidecar === undefined ? undefined : collection.uriOf(item.sidecar);
    const sidecar = unsaved ? fileOf(unsaved.uri) : saved;
    const { file, language } = item;
    const captionFile = language === undefined ? undefined : path;
    return { collection, item: { file, modified: mtime, language, captionFile, sidecar } };
  } catch {
    // The picture has just been deleted, or the engine has failed, which its status tells the panel.
    return { collection, leftOut: path };
  }
}

function stateOf({ collection, item, leftOut }: PanelSubject, revision: number): PanelState {
  const { root, status } = collection;
  const caption = item?.sidecar && documentAt(item.sidecar);
  return {
    collection: { folder: root.toString(), name: basename(root.fsPath), status, revision },
    picture: item && {
      file: item.file,
      modified: item.modified,
      language: item.language,
      captionFile: item.captionFile,
      text: caption?.isDirty ? caption.getText() : undefined,
    },
    leftOut,
  };
}
