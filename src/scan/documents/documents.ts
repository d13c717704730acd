import type { Shown } from '../../captions/documents/shown';
import type { Appearance } from '../../captions/entry';
import { reasonOf, stampOf, statFile } from '../files';
import { itemAt } from './addresses';
import type { DocumentCache } from './document-cache';

/** A logo is on every page of a site, and needs no caption from each. */
const MOST_APPEARANCES = 8;

/** A folder's documents, and which items they show. */
export class PictureAppearances {
  appearances = new Map<string, Appearance[]>();
  private readonly files = new Map<string, { stamp?: string; shown: Shown[]; fault?: string }>();
  private stale = false;

  constructor(
    private readonly folder: string,
    private readonly cache?: DocumentCache,
  ) {}

  problems(): { path: string; message: string }[] {
    return [...this.files].flatMap(([path, { fault }]) => (fault ? [{ path, message: fault }] : []));
  }

  /** Takes in a document, or with `present` false, that it is gone. */
  take(path: string, present: boolean): void {
    const known = this.files.get(path);
    const read = present ? this.read(path) : undefined;
    if (read?.stamp && read.stamp === known?.stamp) return;
    if (read?.fault || read?.shown.length) this.files.set(path, read);
    else this.files.delete(path);
    this.stale ||= known !== undefined || this.files.has(path);
  }

  /** Matches pictures to items, if either have changed, and returns the items that may be shown otherwise now. */
  link(items: ReadonlyMap<string, unknown>, itemsChanged: boolean): string[] {
    if (!this.stale && !itemsChanged) return [];
    const before = this.appearances;
    this.stale = false;
    this.appearances = new Map();
    for (const path of [...this.files.keys()].sort()) {
      for (const { image, ...said } of this.files.get(path)?.shown ?? []) {
        const file = itemAt(items, path, image);
        const others = file === undefined ? [] : (this.appearances.get(file) ?? []);
        if (file !== undefined && others.length < MOST_APPEARANCES)
          this.appearances.set(file, [...others, { path, ...said }]);
      }
    }
    return [...before.keys(), ...this.appearances.keys()];
  }

  private read(path: string) {
    const absolute = `${this.folder}/${path}`;
    try {
      const stamp = stampOf(statFile(absolute));
      return { stamp, shown: this.cache?.of(absolute, stamp) ?? [] };
    } catch (error) {
      return { shown: [], fault: reasonOf(error) };
    }
  }
}
