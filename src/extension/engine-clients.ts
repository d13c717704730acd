import { statSync } from 'node:fs';
import * as vscode from 'vscode';
import type { Move } from '../protocol/editing';
import { EngineClient } from './engine-client';

export type { EngineClient };

/** The running collections: one for each workspace folder, and none until it is asked for. */
export class EngineClients implements vscode.Disposable {
  private readonly byRoot = new Map<string, EngineClient>();
  private readonly unannounced = new Set<EngineClient>();
  private isAnnouncing = false;
  private readonly changes = new vscode.EventEmitter<EngineClient>();
  private readonly subscriptions = vscode.Disposable.from(
    vscode.workspace.onDidChangeConfiguration(() => this.followSettings()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => this.followSettings()),
    vscode.workspace.onDidChangeWorkspaceFolders(() => this.closeSuperseded()),
  );

  /** A collection started or closed, or its status, problems or answers changed. */
  readonly onDidChange = this.changes.event;

  /** The collection of a file or folder, started if need be. Its directory is scanned even if git-ignored. */
  open(uri: vscode.Uri): EngineClient {
    const directory = directoryOf(uri);
    const folder = vscode.workspace.getWorkspaceFolder(uri);
    const root = folder?.uri ?? directory;
    const running = this.byRoot.get(root.toString());
    if (running) {
      running.startFrom(directory);
      return running;
    }
    const collection: EngineClient = new EngineClient(
      root,
      !folder,
      directory,
      () => void this.announce(collection),
    );
    this.byRoot.set(root.toString(), collection);
    this.changes.fire(collection);
    return collection;
  }

  /** The running collection of a file or folder. Never starts one. */
  find(uri: vscode.Uri): EngineClient | undefined {
    const folder = vscode.workspace.getWorkspaceFolder(uri);
    if (folder) return this.byRoot.get(folder.uri.toString());
    return this.byRoot.get(uri.toString()) ?? this.byRoot.get(parentOf(uri).toString());
  }

  /** The renames that stay inside one running collection, with paths from its root. */
  movesIn(collection: EngineClient, { files }: vscode.FileRenameEvent): Move[] {
    return files
      .filter(({ oldUri, newUri }) => this.find(oldUri) === collection && this.find(newUri) === collection)
      .map(({ oldUri, newUri }) => ({ from: collection.pathOf(oldUri), to: collection.pathOf(newUri) }));
  }

  /** Puts off a registration, such as one that adds to the editor's menus, until a collection has started. */
  onceStarted(register: () => vscode.Disposable): vscode.Disposable {
    let registered: vscode.Disposable | undefined;
    const started = this.onDidChange(() => {
      registered ??= register();
    });
    return vscode.Disposable.from(started, { dispose: () => registered?.dispose() });
  }

  all(): EngineClient[] {
    return [...this.byRoot.values()];
  }

  async dispose(): Promise<void> {
    const running = this.all();
    this.byRoot.clear();
    this.subscriptions.dispose();
    this.changes.dispose();
    await Promise.all(running.map((collection) => collection.close()));
  }

  /**
   * Each change sends the window several messages. The next waits until those have arrived, or on a slow
   * connection they would pile up ahead of the user's requests for as long as indexing lasts.
   */
  private async announce(changed: EngineClient): Promise<void> {
    this.unannounced.add(changed);
    if (this.isAnnouncing) return;
    this.isAnnouncing = true;
    for (const collection of this.unannounced) {
      this.unannounced.delete(collection);
      this.changes.fire(collection);
      await Promise.allSettled([vscode.commands.executeCommand('noop')]);
    }
    this.isAnnouncing = false;
  }

  private followSettings(): void {
    for (const collection of this.all()) collection.followSettings();
  }

  /** Closes those whose folder left the workspace, and loose ones that a new workspace folder takes in. */
  private closeSuperseded(): void {
    for (const [root, collection] of this.byRoot) {
      const folder = vscode.workspace.getWorkspaceFolder(collection.root);
      if (collection.loose ? !folder : folder?.uri.toString() === root) continue;
      this.byRoot.delete(root);
      void collection.close();
      this.changes.fire(collection);
    }
  }
}

/** A directory itself, or the one that a file is in. */
export function directoryOf(uri: vscode.Uri): vscode.Uri {
  return statSync(uri.fsPath, { throwIfNoEntry: false })?.isDirectory() ? uri : parentOf(uri);
}

function parentOf(uri: vscode.Uri): vscode.Uri {
  return vscode.Uri.joinPath(uri, '..');
}
