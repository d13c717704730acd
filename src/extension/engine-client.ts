import { isAbsolute } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { startEngine } from '../engine/process/thread';
import type { Engine, Problem, Status } from '../protocol/engine';
import { nounOf } from '../protocol/media';
import { diskName, diskNames, editorName } from './disk-names';
import { readSettings, type Settings } from './settings';
import { watchFolder } from './watch-folder';

/** One folder's engine, kept in step with the disk and the settings. */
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
      },
    );
  }
}
