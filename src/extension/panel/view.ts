/** The side panel: its view, and what keeps it in step with the active item. */

import { basename } from 'node:path';
import * as vscode from 'vscode';
import { mediumOf } from '../../protocol/file-kinds';
import type { ActivePicture, PanelAction, PanelHost, PanelPage, PanelState } from '../../protocol/panel';
import { documentAt, findByTable, isCaption, rowAtCursor } from '../caption-files';
import { fileOf, isTable } from '../caption-names';
import { activeFile, registerCommand } from '../command';
import { unsavedCaption } from '../editing/buffers';
import { onDidStep } from '../editing/undo';
import type { EngineClient, EngineClients } from '../engine-clients';
import { sidecars } from '../on-demand';
import { connectPage, loadPage, pageHost } from '../pages';
import { OPEN_FFMPEG_SETTING } from '../status/missing-tools';
import { PANEL_ID } from './show-panel';

interface PanelSubject {
  collection: EngineClient;
  item?: Omit<ActivePicture, 'text'>;
  sidecar?: vscode.Uri;
  leftOut?: string;
}

/** Finding a row sends the whole table to the engine, so it waits for the cursor to rest. */
const REST_MS = 150;

/** Keeps the panel's state in step with the editor. It starts and asks nothing while the view is hidden. */
class ActiveItemTracker implements vscode.Disposable {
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
      if (fileOf(uri).toString() === this.subject?.sidecar?.toString()) this.publish();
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
    return { collection, item: { file, modified: mtime, language, captionFile }, sidecar };
  } catch {
    // The picture has just been deleted, or the engine has failed, which its status tells the panel.
    return { collection, leftOut: path };
  }
}

function stateOf({ collection, item, sidecar, leftOut }: PanelSubject, revision: number): PanelState {
  const { root, status } = collection;
  const caption = sidecar && documentAt(sidecar);
  return {
    collection: { folder: root.toString(), name: basename(root.fsPath), status, revision },
    picture: item && { ...item, text: caption?.isDirty ? caption.getText() : undefined },
    leftOut,
  };
}

const commands: Record<PanelAction, [command: string, ...args: unknown[]]> = {
  openFolder: ['vscode.openFolder'],
  openSettings: ['workbench.action.openSettings', 'captionwalk'],
  ffmpegSetting: OPEN_FFMPEG_SETTING,
  pause: ['captionwalk.pause'],
  resume: ['captionwalk.resume'],
  learnFromFolder: ['captionwalk.learnFromFolder'],
  downloadModel: ['captionwalk.downloadModel'],
};

/** Registers the side panel and its command. Nothing starts until the view is shown. */
export function registerPanel(context: vscode.ExtensionContext, collections: EngineClients): void {
  /** Set from the page's handshake until its view is disposed. */
  let browse: PanelPage['browse'] | undefined;
  let waiting: { keyword?: string } | undefined;

  function resolveWebviewView(view: vscode.WebviewView): void {
    let follower: ActiveItemTracker | undefined;
    let shownFolder: string | undefined;
    const page = connectPage<PanelPage, PanelHost>(view.webview, {
      ...pageHost(collections),
      // Comes again whenever the page reloads, as it does when the view is dragged elsewhere.
      async ready() {
        follower ??= new ActiveItemTracker(view, collections, (state) => {
          shownFolder = state.collection?.folder;
          page.show.asEvent(state);
        });
        browse = page.browse.asEvent;
        if (waiting) browse(waiting.keyword);
        waiting = undefined;
        await follower.follow();
      },
      async run(action) {
        await vscode.commands.executeCommand(...commands[action]);
      },
    });
    const steps = onDidStep(({ collection, step }) => {
      if (collection.root.toString() === shownFolder) page.stepped.asEvent(step);
    });
    view.onDidDispose(() => {
      steps.dispose();
      browse = undefined;
      follower?.dispose();
      page.$close();
    });
    loadPage(view.webview, context.extensionUri, 'panel');
  }

  /** A menu passes its file; the evaluation report passes its folder and a term. */
  async function similarTerms(_place: unknown, term: unknown): Promise<void> {
    const keyword = typeof term === 'string' ? term : await keywordAtCursor(collections);
    await vscode.commands.executeCommand(`${PANEL_ID}.focus`);
    if (browse) browse(keyword);
    else waiting = { keyword };
  }

  context.subscriptions.push(
    vscode.window.registerWebviewViewProvider(
      PANEL_ID,
      { resolveWebviewView },
      // People switch to the Explorer for every next picture: the trail of terms must outlast that.
      { webviewOptions: { retainContextWhenHidden: true } },
    ),
    registerCommand('captionwalk.similarTerms', similarTerms),
  );
}

async function keywordAtCursor(collections: EngineClients): Promise<string | undefined> {
  const editor = vscode.window.activeTextEditor;
  if (!editor || !(await isCaption(editor.document.uri))) return undefined;
  const { document, selection } = editor;
  const collection = collections.open(document.uri);
  const text = document.getText();
  const offset = document.offsetAt(selection.active);
  const span = await collection.engine.keywordAt(collection.pathOf(document.uri), text, offset);
  return (span && text.slice(span.start, span.end).trim()) || undefined;
}
