import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Caption } from '../captions/caption';
import type { Entry } from '../captions/entry';
import { captionOfFields } from '../captions/xmp/index';
import { pathsOf } from '../captions/xmp/revise-fields';
import type { UserData } from '../store/index';
import { type Note, Notebook, type Notes } from './notes';

type EmbeddedItem = Pick<Entry, 'file' | 'embedded'> & Partial<Pick<Entry, 'origins'>>;

interface Removal extends Note {
  /** Keywords' paths and sentences inside the item that an edit took out of its caption. */
  removed: string[];
  /** Those that the item gained after its sidecar was written, and that the sidecar has hidden since. */
  unseen: string[];
}

/** Copying a folder gives a picture and its sidecar new times, in either order. */
const COPYING_MS = 60_000;

const textsOf = (caption: Caption) => [
  ...pathsOf(caption).map((path) => path.join('|')),
  ...caption.sentences,
];

/** What is inside the item, but in none of the captions. */
function hiddenBy(captions: Caption[], { embedded }: EmbeddedItem): string[] {
  if (!embedded) return [];
  const shown = new Set(captions.flatMap(textsOf));
  return textsOf(captionOfFields(embedded)).filter((text) => !shown.has(text));
}

const hiddenIn = (item: EmbeddedItem) => hiddenBy(item.origins?.map(({ caption }) => caption) ?? [], item);

/**
 * Tells which of the texts inside an item the user has removed. That its sidecar lacks one is not proof:
 * the program that wrote the sidecar may never have seen it.
 */
export class Removals {
  readonly notes: Notes<Removal>;

  /** `root` is the folder's real path. */
  constructor(
    private readonly root: string,
    userData: UserData,
  ) {
    this.notes = Notebook.of(userData).notes('removals');
  }

  /** A caption that comes without its paths notes too many, which is harmless: the user has seen them. */
  beforeEdit(changes: { entry: Entry; after: Caption }[]): void {
    const news = changes.flatMap(({ entry, after }) => {
      const hidden = hiddenIn(entry);
      const removed = hiddenBy([after], entry).filter((text) => !hidden.includes(text));
      const unseen = hidden.length > 0 && this.isNewerThanSidecars(entry) ? hidden : [];
      return removed.length + unseen.length > 0
        ? [{ path: join(this.root, entry.file), removed, unseen }]
        : [];
    });
    if (news.length === 0) return;
    this.notes.change((notes) =>
      news.map(({ path, removed, unseen }) => {
        const old = notes.get(path);
        const both = (a: string[] = [], b: string[]) => [...new Set([...a, ...b])];
        return [path, { path, removed: both(old?.removed, removed), unseen: both(old?.unseen, unseen) }];
      }),
    );
  }

  /** Those that an edit removed, and those of `replaceable` that a sidecar left out, unless it is older than they. */
  of(item: EmbeddedItem, replaceable: Caption): Set<string> {
    const hidden = hiddenIn(item);
    if (hidden.length === 0) return new Set();
    const { removed = [], unseen = [] } = this.notes.all().get(join(this.root, item.file)) ?? {};
    const leftOut = this.isNewerThanSidecars(item) ? [] : textsOf(replaceable);
    return new Set(
      hidden.filter((text) => removed.includes(text) || (leftOut.includes(text) && !unseen.includes(text))),
    );
  }

  private isNewerThanSidecars({ file, origins = [] }: EmbeddedItem): boolean {
    const timeOf = (path: string) => statSync(join(this.root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    return origins.every(({ kind, path }) => kind !== 'xmp' || timeOf(file) > timeOf(path) + COPYING_MS);
  }
}
