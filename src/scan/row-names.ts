import { posix } from 'node:path';
import { memoised } from '../captions/grouping';
import { mediumOf } from '../protocol/file-kinds';
import { parentOf } from './folder-tree';
import { foldName, stemOf } from './pairing/file-names';
import { childOf, isWithin } from './scope';

export const isMetadata = (table: string) => /(^|\/)metadata\.\w+$/i.test(table);

/**
 * Finds the item that a table's row names. Only items can be found, so no name leads out of the folder.
 * Tables name files from their own directory, from the data set's root, by their bare names with the
 * pictures in a directory nearby, with no extension, or by their paths on another machine.
 */
export class RowNames {
  private sorted?: string[];
  /** For each directory that a table reaches, its files by their last one or two parts. */
  private readonly indexOf = memoised((directory: string) => this.indexed(directory));
  private readonly byBareName = new Map<string, string | undefined>();

  constructor(private readonly files: ReadonlyMap<string, unknown>) {}

  find(table: string, name: string): string | undefined {
    const directory = parentOf(table);
    if (this.files.has(childOf(directory, name))) return childOf(directory, name);
    const path = posix.normalize(name.trim().replaceAll('\\', '/'));
    const beside = posix.join(directory, path);
    if (this.files.has(beside)) return beside;

    const wanted = foldName(path).split('/').reverse();
    const isAbsolute = /^(\/|[a-z]:)/i.test(path);
    // Of a relative name every part must agree, or `train/1.png` would find `test/1.png`.
    const least = isAbsolute ? 1 : wanted.filter((part) => part !== '..').length;
    // A metadata file speaks for the pictures below it; others may also speak for a directory beside theirs.
    const reach = isMetadata(table) ? directory : parentOf(directory);
    const index = this.indexOf(reach);
    const near = wanted.length > 1 && index.get(`${wanted[1]}/${wanted[0]}`);
    if (near) return bestOf(near, table, wanted, least);
    if (least > 1) return undefined;
    // Every row of a table may end in the same name, as every directory may have a `0001.jpg`.
    const key = `${table}\0${wanted[0]}`;
    const namesakes = index.get(wanted[0]) ?? [];
    if (namesakes.length < 2) return namesakes[0];
    if (!this.byBareName.has(key)) this.byBareName.set(key, bestOf(namesakes, table, wanted, least));
    return this.byBareName.get(key);
  }

  private indexed(directory: string): Map<string, string[]> {
    const index = new Map<string, string[]>();
    for (const file of this.filesIn(directory)) {
      const [name, home] = foldName(file).split('/').reverse();
      for (const last of [name, stemOf(name)])
        for (const key of home === undefined ? [last] : [last, `${home}/${last}`])
          index.get(key)?.push(file) ?? index.set(key, [file]);
    }
    return index;
  }

  /** In code order, a directory's files stand together. */
  private *filesIn(directory: string): Iterable<string> {
    this.sorted ??= [...this.files.keys()].sort();
    const { sorted } = this;
    const prefix = childOf(directory, '');
    let [at, end] = [0, sorted.length];
    while (at < end) {
      const middle = (at + end) >>> 1;
      if (sorted[middle] < prefix) at = middle + 1;
      else end = middle;
    }
    while (sorted[at]?.startsWith(prefix)) yield sorted[at++];
  }
}

/** Undefined in a tie. A name with no extension means the picture, where a sound or clip shares its stem. */
function bestOf(files: string[], table: string, wanted: string[], least: number): string | undefined {
  const ranked = files
    .map((file) => ({ file, agreeing: agreeingParts(wanted, file) }))
    .filter(({ agreeing }) => agreeing >= least)
    .map(({ file, agreeing }) => ({
      file,
      rank: 16 * agreeing + 2 * closeness(table, file) + Number(mediumOf(file) === 'picture'),
    }))
    .sort((a, b) => b.rank - a.rank);
  return ranked[0]?.rank === ranked[1]?.rank ? undefined : ranked[0].file;
}

function agreeingParts(wanted: string[], file: string): number {
  const parts = foldName(file).split('/').reverse();
  let agreeing = 1;
  while (agreeing < wanted.length && wanted[agreeing] === parts[agreeing]) agreeing++;
  return agreeing;
}

/** Beside the table, in a directory that its name mentions (`captions_val.json` and `val`), or below it. */
function closeness(table: string, file: string): number {
  const home = posix.basename(parentOf(file));
  const mentioned = home !== '' && foldName(posix.basename(table)).includes(foldName(home));
  return (
    4 * Number(parentOf(file) === parentOf(table)) +
    2 * Number(mentioned) +
    Number(isWithin(file, parentOf(table)))
  );
}
