import { mediumOf } from '../features/kinds';
import type { Store, Table } from '../store/index';
import { readHeader } from './header';

type Header = ReturnType<typeof readHeader>;
type Listing = Map<string, [stamp: string, header: Header]>;

/** Grows when `readHeader` would say something else of the same file. */
const VERSION = 1;

/** Pictures' sizes and embedded captions, cached a directory at a time, since they are asked for that way. */
export class Headers {
  private readonly table: Table<Listing>;
  private readonly listings = new Map<string, Listing>();
  private readonly changed = new Set<string>();

  constructor(store: Store) {
    this.table = store.cache.table(`headers ${VERSION}`);
  }

  of(directory: string, name: string, stamp: string): Header {
    if (mediumOf(name) !== 'picture') return {};
    const listing: Listing = this.listings.get(directory) ?? this.table.get(directory) ?? new Map();
    this.listings.set(directory, listing);
    const known = listing.get(name);
    if (known?.[0] === stamp) return known[1];
    const header = readHeader(`${directory}/${name}`);
    listing.set(name, [stamp, header]);
    this.changed.add(directory);
    return header;
  }

  save(): void {
    for (const [directory, listing] of this.listings)
      if (this.changed.delete(directory)) void this.table.put(directory, listing);
  }
}
