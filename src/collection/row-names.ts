import { posix } from 'node:path';
import { mediumOf } from '../features/kinds';
import { foldName, stemOf } from './pairing';
import { childOf, isWithin } from './scope';
import { parentOf } from './tree';

/**
 * Finds the item that a table's row names. Only items can be found, so no name leads out of the folder.
 * Tables name files from their own directory, from the data set's root, by their bare names with the
 * pictures in a directory nearby, with no extension, or by their paths on another machine.
 */
export class RowNames {
  private byName?: Map<string, string[]>;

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
    const reach = /(^|\/)metadata\.\w+$/i.test(table) ? directory : parentOf(directory);
    // A name with no extension means the picture, where a sound or clip shares its stem.
    const ranked = (this.index().get(wanted[0]) ?? [])
      .filter((file) => isWithin(file, reach))
      .map((file) => ({ file, agreeing: agreeingParts(wanted, file) }))
      .filter(({ agreeing }) => agreeing >= least)
      .map(({ file, agreeing }) => ({
        file,
        rank: 16 * agreeing + 2 * closeness(table, file) + Number(mediumOf(file) === 'picture'),
      }))
      .sort((a, b) => b.rank - a.rank);
    return ranked[0]?.rank === ranked[1]?.rank ? undefined : ranked[0].file;
  }

  private index(): Map<string, string[]> {
    if (this.byName) return this.byName;
    this.byName = new Map();
    for (const file of this.files.keys()) {
      const name = foldName(posix.basename(file));
      for (const key of [name, stemOf(name)])
        this.byName.get(key)?.push(file) ?? this.byName.set(key, [file]);
    }
    return this.byName;
  }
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
