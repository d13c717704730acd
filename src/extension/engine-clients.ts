/** The engines that run in this window, one for each folder, kept in step with the disk and the settings. */

import { statSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { startEngine } from '../engine/process/thread';
import type { Move } from '../protocol/editing';
import type { Engine, Problem, ServerGuard, Status } from '../protocol/engine';
import { nounOf } from '../protocol/media';
import { diskName, diskNames, editorName } from './disk-names';
import { readSettings, type Settings } from './settings';

/** Long enough to gather a burst of copied files, short enough to pass for immediate. */
const BATCH_MS = 200;

/** Reports what was made, changed or deleted, in batches. */
function watchFolder(
  pattern: vscode.RelativePattern,
  report: (uris: vscode.Uri[]) => void,
): vscode.Disposable {
  const pending = new Map<string, vscode.Uri>();
  let timer: NodeJS.Timeout | undefined;
  const note = (uri: vscode.Uri) => {
    pending.set(uri.path, uri);
    timer ??= setTimeout(() => {
      timer = undefined;
      report([...pending.values()]);
      pending.clear();
    }, BATCH_MS);
  };
  const watcher = vscode.workspace.createFileSystemWatcher(pattern);
  return vscode.Disposable.from(
    watcher.onDidCreate(note),
    watcher.onDidChange(note),
    watcher.onDidDelete(note),
    watcher,
    { dispose: () => clearTimeout(timer) },
  );
}

export class EngineClient {
  /** Replaced on a restart, so read it afresh for each call. */
  engine: Engine;
  status: Status | undefined;
  problems: Problem[] = [];
  /** Resolves once the engine knows of every caption that the editor has saved. */
  savesTakenIn: Promise<void> = Promise.resolve();

  private settings: Settings;
  private readonly startedFrom: Set<string>;
  private readonly watcher: vscode.Disposable;
  /** Counts restarts, so that late events from a closed engine are ignored. */
  private generation = 0;

  /** A `loose` folder lies outside the workspace. It may be a home directory, so its subfolders are left out. */
  constructor(
    readonly root: vscode.Uri,
    readonly loose: boolean,
    startDirectory: vscode.Uri,
    readonly onChange: () => void,
    private readonly guard: ServerGuard,
  ) {
    this.settings = readSettings(root);
    this.startedFrom = new Set([this.pathOf(startDirectory)]);
    this.engine = this.start();
    this.watcher = watchFolder(new vscode.RelativePattern(root, loose ? '*' : '**/*'), (uris) =>
      this.tell((engine) => engine.refresh(uris.flatMap((uri) => diskNames(root.fsPath, uri.fsPath)))),
    );
  }

  /** What to call any one of its items. */
  get noun(): string {
    return nounOf(this.status?.media ?? []);
  }

  pathOf(uri: vscode.Uri): string {
    return diskName(this.root.fsPath, uri.fsPath);
  }

  /** A picture from a folder learned from has an absolute path. */
  uriOf(path: string): vscode.Uri {
    const name = editorName(path);
    return isAbsolute(name) ? vscode.Uri.file(name) : vscode.Uri.joinPath(this.root, name);
  }

  /** A call whose answer nobody waits for. A dead engine already shows as the phase `failed`. */
  tell(call: (engine: Engine) => Promise<unknown>): void {
    call(this.engine).catch(() => {});
  }

  /** Tells the engine of a save before the watcher does, so that the caption counts for the very next suggestion. */
  takeInSave(uri: vscode.Uri): void {
    const path = this.pathOf(uri);
    this.savesTakenIn = this.engine.refresh([path]).catch(() => {});
    this.tell(async (engine) => {
      await this.savesTakenIn;
      await engine.markReviewed([path], { implied: true });
    });
  }

  startFrom(directory: vscode.Uri): void {
    const path = this.pathOf(directory);
    if (this.startedFrom.has(path)) return;
    this.startedFrom.add(path);
    this.tell((engine) => engine.startFrom(path));
  }

  followSettings(): void {
    const settings = readSettings(this.root);
    if (isDeepStrictEqual(settings, this.settings)) return;
    this.settings = settings;
    this.restart();
  }

  restart(): void {
    this.tell((engine) => engine.close());
    this.status = undefined;
    this.problems = [];
    this.engine = this.start();
    this.onChange();
  }

  async close(): Promise<void> {
    this.generation++;
    this.watcher.dispose();
    await this.engine.close().catch(() => {});
  }

  private start(): Engine {
    const generation = ++this.generation;
    const update = (news: Partial<Pick<EngineClient, 'status' | 'problems'>>) => {
      if (generation !== this.generation) return;
      Object.assign(this, news);
      this.onChange();
    };
    return startEngine(
      {
        ...this.settings,
        folder: this.root.fsPath,
        exclude: [...this.settings.exclude, ...(this.loose ? ['*/*'] : [])],
        startedFrom: [...this.startedFrom],
      },
      {
        status: (status) => update({ status }),
        problems: (problems) => update({ problems }),
        changed: () => update({}),
        admitServer: this.guard.admitServer,
        serverWantsKey: this.guard.serverWantsKey,
      },
    );
  }
}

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

  constructor(private readonly guard: ServerGuard) {}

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
      this.guard,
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
