import { posix } from 'node:path';
import { groupBy } from '../../captions/grouping';
import { mediumOf } from '../../protocol/file-kinds';
import { foldName, stemOf } from '../../scan/pairing/file-names';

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
  const buckets = new Map<Key, Bucket>();
  for (const [key, group] of groupBy(files, keyOf)) buckets.set(key, { files: group });
  return buckets;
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
    return {
      file: files[0],
      agreeing,
      prefix: left
        .map((part) => `${part}/`)
        .reverse()
        .join(''),
    };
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

/** Those whose name in the folder is all there, then pictures, then those spelt in the same case. */
function choose(bucket: Bucket, path: string, agreeing: number): string[] {
  bucket.likeliest ??= preferring(
    preferring(bucket.files, (file) => depthOf(file) <= agreeing),
    (file) => mediumOf(file) === 'picture',
  );
  const { likeliest } = bucket;
  return depthOf(likeliest[0]) > agreeing ? likeliest : preferring(likeliest, (file) => path.endsWith(file));
}
