/** Finds where a batch's files really are, and which of them have unsaved texts. */

import fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { attempt } from '../../captions/attempt';
import type { Entry, Origin } from '../../captions/entry';
import { memoised } from '../../captions/grouping';
import { type Caption, formatFor } from '../../captions/index';
import type { Catalogue } from '../../scan/catalogue';
import { LEADS_OUT, nameIn, realPath } from '../../store/paths';
import { type FileStats, fileStatsOf } from './atomic-file';

export interface UnsavedText {
  path: string;
  text: string;
}

/** The editor's unsaved texts, by whatever name a batch reaches their files. */
export class UnsavedTexts {
  private readonly byLocation = new Map<string, UnsavedText>();
  private readonly tables = new Map<UnsavedText, Map<string, Caption>>();

  constructor(
    private readonly locator: Locator,
    unsaved: Record<string, string> = {},
  ) {
    for (const [path, text] of Object.entries(unsaved)) {
      const location = locator.find(path);
      if (!location) continue;
      const source = { path, text };
      this.byLocation.set(location.entry, source);
      if (!this.byLocation.has(location.real)) this.byLocation.set(location.real, source);
    }
  }

  at({ entry, real }: Location): UnsavedText | undefined {
    return this.byLocation.get(entry) ?? this.byLocation.get(real);
  }

  /** An origin as the user sees it now. */
  current(origin: Origin, { embedded }: Entry): Origin {
    const location = this.byLocation.size > 0 && origin.path !== '' && this.locator.find(origin.path);
    const source = location && this.at(location);
    if (!source) return origin;
    try {
      let rows = this.tables.get(source);
      if (!rows) {
        const reading = formatFor(origin)?.read(source.text, embedded);
        rows = new Map(reading?.rows.map(({ name, caption }) => [name, caption]));
        if (origin.kind === 'table') this.tables.set(source, rows);
      }
      return { ...origin, caption: rows.get(origin.name) ?? { keywords: [], sentences: [] } };
    } catch (error) {
      return { ...origin, fault: (error as Error).message };
    }
  }
}

export interface Location {
  /** Absolute, as the user's folder names it. */
  path: string;
  /** The directory entry itself, with no link among its folders. */
  entry: string;
  /** Where the bytes are, or will be: `entry`, unless that is a symbolic link. */
  real: string;
  /** What the link says, if it is one. */
  link?: string;
  /** Of `real`, if it exists. */
  stats?: FileStats;
}

/** Resolves the paths of one batch, asking about each file and directory once. */
export class Locator {
  private readonly realDirectory = memoised(realPath);
  private readonly writable = new Set<string>();
  private readonly locations = new Map<string, Location>();

  /** `folder` is a real path. If `confined`, nothing outside it can be located. */
  constructor(
    readonly folder: string,
    private readonly confined = false,
    private readonly links?: Pick<Catalogue, 'obstacleAt'>,
  ) {}

  absolute(name: string): string {
    return resolve(this.folder, name);
  }

  entry(path: string): string {
    const directory = dirname(path);
    const real = this.realDirectory(directory);
    return real === directory ? path : join(real, basename(path));
  }

  locate(name: string): Location {
    const location = this.locations.get(name) ?? this.look(this.absolute(name));
    if (this.confined && [location.entry, location.real].some((path) => !nameIn(this.folder, path)))
      throw new Error(LEADS_OUT);
    const obstacle = location.link !== undefined && this.links?.obstacleAt(name);
    if (obstacle) throw new Error(obstacle);
    this.locations.set(name, location);
    return location;
  }

  /** For a file that may not concern the batch. If it does, `locate` gives the cause of its refusal. */
  find(name: string): Location | undefined {
    return attempt(() => this.locate(name));
  }

  /** Throws unless files can be made and removed beside this one. */
  checkFolderOf(path: string): void {
    const directory = dirname(path);
    if (!this.writable.has(directory)) fs.accessSync(directory, fs.constants.W_OK);
    this.writable.add(directory);
  }

  private look(path: string): Location {
    const entry = this.entry(path);
    const stats = fs.lstatSync(entry, { throwIfNoEntry: false });
    if (!stats?.isSymbolicLink()) return { path, entry, real: entry, stats: stats && fileStatsOf(stats) };
    const link = fs.readlinkSync(entry);
    try {
      const real = realPath(entry);
      return { path, entry, real, link, stats: fileStatsOf(fs.lstatSync(real)) };
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
      // The target may be on a drive that is not mounted, where a new file would hide the real one.
      throw new Error(`The file is a symbolic link to ${link}, which does not exist.`);
    }
  }
}
