import { statSync } from 'node:fs';
import { attempt } from '../../captions/attempt';
import type { VectorCache } from '../../collection/vector-cache';
import { sizeIn } from '../../scan/files';
import { extensionOf, isRaw } from '../../scan/pairing/file-names';
import type { Store, StoreTable } from '../../store/index';
import type { Note } from '../../user-data/notes';
import { PreferenceStore } from '../../user-data/preferences';
import { Reviews } from '../../user-data/reviews';
import { SearchLog } from '../../user-data/search-log';
import { isDigest } from './content-key';

/** Something that the user stored about files, which it knows by path and by content. */
interface ContentNotes {
  readonly revision: string | undefined;
  all(): { values(): Iterable<Note & { content?: string }> };
}

const kindOf = (path: string, size?: number) => `${extensionOf(path)} ${size}`;

/**
 * The RAW files that a stored dismissal, review mark or search knows by the hash of all their bytes. Such a file
 * keeps that hash as its key, so that the note still finds it after a move, and finds its copies.
 */
export class NotedRaws {
  private readonly notes: ContentNotes[];
  private readonly sizes: StoreTable<number>;
  private known?: { revisions: string; sizes: Map<string, number | undefined>; kinds: Set<string> };

  constructor(
    { cache, userData }: Store,
    folder: string,
    private readonly vectors: VectorCache,
  ) {
    const { dismissals, findings } = new PreferenceStore(userData, folder);
    const searches = new SearchLog(userData, folder, new Map());
    this.notes = [dismissals, findings, new Reviews(userData, folder).notes, searches];
    this.sizes = cache.table('sizes of noted files');
  }

  /** Whether a RAW file has to be hashed whole: it has the extension and size of one, or that size is lost. */
  mayInclude(path: string, stamp: string): boolean {
    const { kinds } = this.current();
    return kinds.has(kindOf(path, sizeIn(stamp))) || kinds.has(kindOf(path));
  }

  /** Whether the file with this hash is one of them. If so, its size is known from now on. */
  recognise(digest: string, stamp: string): boolean {
    const { sizes } = this.current();
    if (!sizes.has(digest)) return false;
    if (sizes.get(digest) === undefined) {
      void this.sizes.put(digest, sizeIn(stamp));
      sizes.set(digest, sizeIn(stamp));
      this.known &&= { ...this.known, revisions: '' };
    }
    return true;
  }

  private current() {
    const revisions = this.notes.map(({ revision }) => revision).join();
    if (this.known?.revisions === revisions) return this.known;
    const [sizes, kinds] = [new Map<string, number | undefined>(), new Set<string>()];
    const noted = this.notes
      .flatMap((notes) => [...notes.all().values()])
      .flatMap(({ path, content }) => (content && isDigest(content) && isRaw(path) ? { path, content } : []));
    for (const { path, content } of noted)
      sizes.set(content, sizes.get(content) ?? this.known?.sizes.get(content) ?? this.sizeOf(path, content));
    for (const { path, content } of noted) kinds.add(kindOf(path, sizes.get(content)));
    this.known = { revisions, sizes, kinds };
    return this.known;
  }

  private sizeOf(path: string, digest: string): number | undefined {
    const stamp = this.vectors.stampOf(path, digest);
    return stamp ? sizeIn(stamp) : (this.sizes.get(digest) ?? attempt(() => statSync(path).size));
  }
}
