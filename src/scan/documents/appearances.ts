/** Finds which items a folder's documents show, and what they say of them. */

import { posix } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import { MAX_DOCUMENT_SIZE, mayShowPicture } from '../../captions/documents/kinds';
import type { Shown } from '../../captions/documents/shown';
import type { Appearance } from '../../captions/entry';
import { PICTURE_EXTENSIONS } from '../../protocol/file-kinds';
import type { Store, StoreTable } from '../../store/index';
import { type FileProblem, readText, reasonOf, stampOf, statFile } from '../files';
import { parentOf } from '../folder-tree';

/** The directories that site generators serve from a site's root. */
const SERVED = ['static', 'public', 'assets', 'src', 'source', 'content', 'docs'];

const REMOTE = /^(?:[a-z][a-z\d+.-]*:|\/\/)/i;
/** Aliases of the root, as in `@site/`, `~/` and `{{ site.baseurl }}/`. */
const ROOT = /^(?:@site|@|~|\{\{[^{}]*\}\})?\//;
/** `{{ '/a.png' | relative_url }}` */
const FILTERED = /^\{\{\s*(['"])\/?(.*?)\1.*\}\}$/;

function placesOf(document: string, address: string): string[] {
  if (!ROOT.test(address)) return [posix.join(parentOf(document), address)];
  const above = [parentOf(document)];
  while (above[0] !== '') above.unshift(parentOf(above[0]));
  const roots = [
    ...above.toReversed().flatMap((directory) => SERVED.map((name) => posix.join(directory, name))),
    ...above,
  ];
  return roots.map((root) => posix.join(root, address.replace(ROOT, '')));
}

/** The item that a document means by a picture's address. */
export function itemAt(
  items: { has(file: string): boolean },
  document: string,
  image: string,
): string | undefined {
  const address = image.trim().replace(FILTERED, '/$2').replaceAll('\\', '/');
  if (REMOTE.test(address)) return undefined;
  const decoded = percentDecoded(address.replace(/[?#].*/, ''));
  return [...new Set([decoded, decoded.normalize('NFC'), decoded.normalize('NFD'), address])]
    .flatMap((spelling) => placesOf(document, spelling))
    .find((file) => items.has(file));
}

/** Grows when `picturesShown` would say something else of the same file. */
const VERSION = 2;

const WEB_ADDRESS = /https?:\/\/[^\s"'<>()]+/g;
const PICTURE_NAME = new RegExp(`\\.(?:${[...PICTURE_EXTENSIONS].join('|').replaceAll('.', '')})\\b`, 'i');

/** Most of a repository's documents show no picture, or only badges, and need no parser. */
const namesPicture = (text: string) =>
  mayShowPicture(text) && PICTURE_NAME.test(text.replace(WEB_ADDRESS, ''));

/** What documents say of their pictures. Parsing a book takes seconds, so it is done once. */
export class DocumentCache {
  private readonly table: StoreTable<[stamp: string, shown: Shown[], isPassedOver?: boolean]>;

  constructor(
    store: Store,
    private readonly parse: (path: string, text: string) => Shown[],
  ) {
    this.table = store.cache.table(`documents ${VERSION}`);
  }

  /** A document whose pictures are all remote is parsed only `withRemote`. */
  of(path: string, stamp: string, withRemote = false): Shown[] {
    const known = this.table.get(path);
    if (known?.[0] === stamp && !(withRemote && known[2])) return known[1];
    const text = readText(path, MAX_DOCUMENT_SIZE);
    const isParsed = withRemote ? mayShowPicture(text) : namesPicture(text);
    const shown = isParsed ? this.parse(path, text) : [];
    void this.table.put(path, [stamp, shown, !isParsed && mayShowPicture(text)]);
    return shown;
  }
}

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

  problems(): FileProblem[] {
    return [...this.files].flatMap(([path, { fault }]) => (fault ? [{ path, message: fault }] : []));
  }

  /** Every picture of a document, remote ones too. One that cannot be read has none, and is among the problems. */
  allIn(path: string): Shown[] {
    const read = this.read(path, true);
    if (read.fault) this.files.set(path, read);
    return read.shown;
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
      for (const { image, isAside, faulty: _, ...said } of this.files.get(path)?.shown ?? []) {
        const file = itemAt(items, path, image);
        if (file === undefined || isAside) continue;
        const others = this.appearances.get(file) ?? [];
        if (others.length < MOST_APPEARANCES) this.appearances.set(file, [...others, { path, ...said }]);
      }
    }
    return [...before.keys(), ...this.appearances.keys()];
  }

  private read(path: string, withRemote = false) {
    const absolute = `${this.folder}/${path}`;
    try {
      const stamp = stampOf(statFile(absolute));
      return { stamp, shown: this.cache?.of(absolute, stamp, withRemote) ?? [] };
    } catch (error) {
      return { shown: [], fault: reasonOf(error) };
    }
  }
}
