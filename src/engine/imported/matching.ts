import { posix } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { groupBy, memoised, tally } from '../../captions/grouping';
import { mediumOf } from '../../protocol/file-kinds';
import { foldName, stemOf } from '../../scan/pairing/file-names';
import type { Matrix } from './npy';

export interface Found {
  file: string;
  /** How many parts of the two paths are the same, from the end. */
  agreeing: number;
  /** The directory of the name that is left over: where the other machine had the files. */
  prefix: string;
}

/** The items whose paths end alike. It is split by the part before only if a name needs that. */
interface Bucket {
  files: string[];
  byPart?: Map<string | undefined, Bucket>;
  likeliest?: string[];
}

const ABSOLUTE = /^(\/|[a-z][a-z\d+]*:)/i;
const partsOf = (path: string) => foldName(path).split('/').reverse();

function bucketsBy<Key>(files: Iterable<string>, keyOf: (file: string) => Key): Map<Key, Bucket> {
  return new Map([...groupBy(files, keyOf)].map(([key, group]) => [key, { files: group }]));
}

/**
 * Finds the item that a list of files means, by the longest ending that a name shares with an item's whole
 * path. Only items can be found and the disk is never asked, so no name leads out of the folder.
 */
export class ItemFinder {
  private byName?: Map<string, Bucket>;
  private byStem?: Map<string, Bucket>;

  /** A file is relative to `folder`, or absolute if it is of a folder learned from. */
  constructor(
    private readonly folder: string,
    private readonly files: ReadonlySet<string>,
  ) {}

  /** An array holds the items that the name could equally mean: none, or several. */
  find(name: string): Found | string[] {
    const path = posix.normalize(name.replaceAll('\\', '/'));
    if (this.files.has(path)) return { file: path, agreeing: Infinity, prefix: '' };
    const wanted = partsOf(path);
    let bucket = this.named(wanted[0]);
    if (!bucket) return [];
    for (let depth = 1; bucket.files.length > 1 && depth < wanted.length; depth++) {
      bucket.byPart ??= bucketsBy(bucket.files, (file) => this.wholeParts(file)[depth]);
      const narrower: Bucket | undefined = bucket.byPart.get(wanted[depth]);
      if (!narrower) break;
      bucket = narrower;
    }
    const parts = this.wholeParts(bucket.files[0]);
    let agreeing = 1;
    while (agreeing < wanted.length && wanted[agreeing] === parts[agreeing]) agreeing++;
    const files = bucket.files.length === 1 ? bucket.files : choose(bucket, path, agreeing);
    if (files.length > 1) return files;
    const left = wanted.slice(agreeing).filter((part) => part !== '..');
    // Otherwise `train/1.png` would find `test/1.png`.
    if (left.length > 0 && depthOf(files[0]) > agreeing && !ABSOLUTE.test(path)) return [];
    const folders = left.map((part) => `${part}/`).reverse();
    return { file: files[0], agreeing, prefix: folders.join('') };
  }

  /** A WebDataset key has no extension. */
  private named(name: string): Bucket | undefined {
    const nameOf = (file: string) => foldName(posix.basename(file));
    this.byName ??= bucketsBy(this.files, nameOf);
    if (this.byName.has(name)) return this.byName.get(name);
    this.byStem ??= bucketsBy(this.files, (file) => stemOf(nameOf(file)));
    return this.byStem.get(name);
  }

  private wholeParts(file: string): string[] {
    return partsOf(ABSOLUTE.test(file) ? file : `${this.folder.replaceAll('\\', '/')}/${file}`);
  }
}

const depthOf = (file: string) => file.split('/').length;

function preferring(files: string[], test: (file: string) => boolean): string[] {
  const passing = files.filter(test);
  return passing.length > 0 ? passing : files;
}

/** Breaks a tie: it prefers items whose whole relative path matches, then pictures, then the same case. */
function choose(bucket: Bucket, path: string, agreeing: number): string[] {
  bucket.likeliest ??= preferring(
    preferring(bucket.files, (file) => depthOf(file) <= agreeing),
    (file) => mediumOf(file) === 'picture',
  );
  const { likeliest } = bucket;
  return depthOf(likeliest[0]) > agreeing ? likeliest : preferring(likeliest, (file) => path.endsWith(file));
}

/** A row that names an item. */
export interface RowMatch extends Omit<Found, 'file'> {
  shard: Matrix;
  row: number;
  /** An earlier row that names it as well. */
  duplicate?: RowMatch;
}

export interface Matches {
  matched: Map<string, RowMatch>;
  /** For an item, a name that could mean it or another. */
  ambiguous: Map<string, string>;
  /** How many rows name no item, and the first such name. */
  unmatched: { count: number; example?: string };
}

/** The event loop gets a turn after this many rows, so that the indexer keeps answering calls. */
export const ROWS_A_STEP = 4096;

/** Gives each item the rows that name it most exactly. */
export async function matchRows(
  shards: AsyncIterable<{ shard: Matrix; names: string[] }>,
  finder: ItemFinder,
): Promise<Matches> {
  const matches: Matches = { matched: new Map(), ambiguous: new Map(), unmatched: { count: 0 } };
  const { matched, ambiguous, unmatched } = matches;
  const reported = new Set<string[]>();
  /** Each prefix is kept once, and not for each of a million rows. */
  const interned = memoised((prefix: string) => prefix);
  for await (const { shard, names } of shards) {
    for (const [row, name] of names.entries()) {
      if (row % ROWS_A_STEP === 0) await setImmediate();
      const found = finder.find(name);
      if (!Array.isArray(found)) {
        const { file, agreeing } = found;
        const prefix = interned(found.prefix);
        const known = matched.get(file);
        if (known && known.agreeing > agreeing) continue;
        const duplicate = known?.agreeing === agreeing ? known : undefined;
        matched.set(file, { shard, row, agreeing, prefix, duplicate });
      } else if (found.length === 0) {
        unmatched.count++;
        unmatched.example ??= name;
      } else if (!reported.has(found)) {
        reported.add(found);
        for (const file of found) ambiguous.set(file, name);
      }
    }
  }
  unmatched.count += dropStrays(matched);
  return matches;
}

/**
 * If most files were in `/data`, then `/data/cats/1.png` is `cats/1.png`, even where that has gone and there is a
 * `dogs/1.png`. So a row is dropped if its prefix lies within one that more rows have. Returns how many were.
 */
function dropStrays(matched: Map<string, RowMatch>): number {
  const support = tally([...matched.values()].flatMap(withDuplicates).map(({ prefix }) => prefix));
  const isStray = ([prefix, count]: [string, number]) =>
    [...prefix.matchAll(/\//g)].some(({ index }) => (support.get(prefix.slice(0, index + 1)) ?? 0) > count);
  const strays = new Set([...support].filter(isStray).map(([prefix]) => prefix));
  let dropped = 0;
  for (const [file, last] of strays.size > 0 ? matched : []) {
    const all = withDuplicates(last);
    const kept = all.filter(({ prefix }) => !strays.has(prefix));
    dropped += all.length - kept.length;
    for (const [index, match] of kept.entries()) match.duplicate = kept[index + 1];
    if (kept.length > 0) matched.set(file, kept[0]);
    else matched.delete(file);
  }
  return dropped;
}

export function withDuplicates(last: RowMatch): RowMatch[] {
  const all = [];
  for (let match: RowMatch | undefined = last; match; match = match.duplicate) all.push(match);
  return all;
}
