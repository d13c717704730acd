import { MAX_DOCUMENT_SIZE, mayShowPicture } from '../../captions/documents/kinds';
import type { Shown } from '../../captions/documents/shown';
import { PICTURE_EXTENSIONS } from '../../protocol/file-kinds';
import type { Store, StoreTable } from '../../store/index';
import { readText } from '../files';

/** Grows when `picturesShown` would say something else of the same file. */
const VERSION = 1;

const REMOTE = /https?:\/\/[^\s"'<>()]+/g;
const PICTURE_NAME = new RegExp(`\\.(?:${[...PICTURE_EXTENSIONS].join('|').replaceAll('.', '')})\\b`, 'i');

/** Most of a repository's documents show no picture, or only badges, and need no parser. */
const namesPicture = (text: string) => mayShowPicture(text) && PICTURE_NAME.test(text.replace(REMOTE, ''));

/** What documents say of their pictures. Parsing a book takes seconds, so it is done once. */
export class DocumentCache {
  private readonly table: StoreTable<[stamp: string, shown: Shown[]]>;

  constructor(
    store: Store,
    private readonly parse: (path: string, text: string) => Shown[],
  ) {
    this.table = store.cache.table(`documents ${VERSION}`);
  }

  of(path: string, stamp: string): Shown[] {
    const known = this.table.get(path);
    if (known?.[0] === stamp) return known[1];
    const text = readText(path, MAX_DOCUMENT_SIZE);
    const shown = namesPicture(text) ? this.parse(path, text) : [];
    void this.table.put(path, [stamp, shown]);
    return shown;
  }
}
