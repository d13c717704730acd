/** Questions about files that start nothing, and so can be asked of any file in any workspace. */

import { access, opendir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { groupBy } from '../captions/grouping';
import { formatOf, isCaptionName } from '../captions/index';
import type { Move } from '../protocol/editing';
import { familiesOf } from '../scan/pairing/families';
import { foldName, isMedia, isSidecarFile, stemOf } from '../scan/pairing/file-names';
import { companionNames, readersOf } from '../scan/pairing/pairing';
import { nameIn } from '../store/paths';

export { isMedia };

const METADATA = /^metadata\.(jsonl|csv)$/i;
/** A table's first rows tell whether it is about pictures. */
const HEAD_LINES = 20;
const LIKELY_EXTENSIONS = ['', '.jpg', '.png', '.jpeg', '.webp'];

const exists = (path: string) =>
  access(path).then(
    () => true,
    () => false,
  );

/** A few names at a time, so that a directory of 100,000 pictures does not hold up the caller's thread. */
async function namesIn(directory: string, wanted: (name: string) => boolean): Promise<string[]> {
  const names: string[] = [];
  try {
    for await (const entry of await opendir(directory, { bufferSize: 512 })) {
      if (!entry.isDirectory() && wanted(entry.name)) names.push(entry.name);
    }
  } catch {
    // A directory that cannot be listed has no pictures for us.
  }
  return names;
}

function rowsIn(path: string, isSidecarFormat: boolean, text: string) {
  try {
    return formatOf(path, isSidecarFormat)?.read(text)?.rows;
  } catch {
    return undefined;
  }
}

/** Whether a file is a picture's caption, or the `metadata` table of pictures that exist. */
export async function isSidecar(absolutePath: string, text: string): Promise<boolean> {
  const [directory, name] = [dirname(absolutePath), basename(absolutePath)];
  if (METADATA.test(name)) {
    const rows = rowsIn(name, false, text.split('\n', HEAD_LINES).join('\n')) ?? [];
    const files = rows
      .map((row) => row.name.replaceAll('\\', '/'))
      .filter((file) => isMedia(file) && nameIn(directory, join(directory, file)));
    return (await Promise.all(files.map((file) => exists(join(directory, file))))).includes(true);
  }
  if (!isSidecarFile(name) || !isCaptionName(name)) return false;
  return (await hasReader(directory, name)) && rowsIn(name, true, text) !== undefined;
}

/** The likely names are tried first, since completion waits while a large directory is listed. */
async function hasReader(directory: string, name: string): Promise<boolean> {
  const guesses = LIKELY_EXTENSIONS.map((extension) => stemOf(name) + extension).filter(isMedia);
  const found = await Promise.all(guesses.map((guess) => exists(join(directory, guess))));
  const likely = guesses.filter((_, at) => found[at]);
  if (readersOf(name, likely).length > 0) return true;
  const family = familiesOf([...(await namesIn(directory, isMedia)), name]).around(name);
  return readersOf(name, family).length > 0;
}

/** A picture's new name that already has sidecars. Paths are absolute. */
export interface Clash {
  picture: string;
  found: string[];
  /** The picture that they belong to. Without one, they are strays. */
  sharedWith?: string;
  /** What takes strays out of the way. It must come before the further moves if the picture brings sidecars. */
  aside: Move[];
  /** The picture's own sidecars: those that come along, and those that cannot. */
  own: Move[];
  left: string[];
}

/** The further moves that take pictures' sidecars and RAW twins along. Paths are absolute; none overwrites. */
export async function companionMoves(moves: Move[]): Promise<{ further: Move[]; clashes: Clash[] }> {
  const pictures = moves.filter(({ from, to }) => isMedia(from) && isMedia(to));
  const listings = new Map<string, string[]>();
  for (const directory of new Set(pictures.flatMap(({ from, to }) => [dirname(from), dirname(to)])))
    listings.set(directory, await namesIn(directory, () => true));
  const families = new Map([...listings].map(([directory, names]) => [directory, familiesOf(names)]));
  const namesAround = (path: string) => families.get(dirname(path))?.around(basename(path)) ?? [];
  /** The editor may compose an accent that the listing has apart from its letter. */
  const listedName = (path: string) => {
    const [name, names] = [basename(path), namesAround(path)];
    return names.includes(name)
      ? name
      : (names.find((each) => each.normalize() === name.normalize()) ?? name);
  };

  const sources = new Set(moves.map(({ from }) => join(dirname(from), listedName(from))));
  const targets = new Set(moves.map(({ to }) => to));
  const further: Move[] = [];
  const clashes: Clash[] = [];
  for (const [directory, here] of groupBy(pictures, ({ from }) => dirname(from))) {
    const companionsOf = companionNames(
      listings.get(directory) ?? [],
      here.map(({ from }) => listedName(from)),
    );
    for (const move of here) {
      const [target, newName, oldName] = [dirname(move.to), basename(move.to), listedName(move.from)];
      const companions = companionsOf(oldName, newName)
        .map(([name, renamed]) => ({ from: join(directory, name), to: join(target, renamed) }))
        .filter(({ from, to }) => from !== to && !sources.has(from) && !targets.has(to));
      const isOwn = (name: string) =>
        target === directory && readersOf(name, namesAround(move.from)).includes(oldName);
      const staying = namesAround(move.to).filter((name) => !sources.has(join(target, name)));
      const others = staying.filter((name) => isMedia(name) && name !== listedName(move.to));
      const found = staying.filter(
        (name) =>
          isCaptionName(name) &&
          isSidecarFile(name) &&
          !isOwn(name) &&
          readersOf(name, [...others, newName]).includes(newName),
      );
      const [sharedWith] = found.flatMap((name) => readersOf(name, others));
      const aside = sharedWith ? [] : await settingAside(target, found);
      const cleared = companions.some(({ from }) => isSidecarFile(from)) ? aside : [];
      const isFree = async ({ from, to }: Move) =>
        [from, ...cleared.map((each) => each.from)].some((gone) => foldName(gone) === foldName(to)) ||
        !(await exists(to));
      const taken: Move[] = [];
      for (const companion of companions) if (await isFree(companion)) taken.push(companion);
      for (const each of [...cleared, ...taken]) {
        sources.add(each.from);
        targets.add(each.to);
      }
      further.push(...taken);
      if (found.length === 0) continue;
      clashes.push({
        picture: move.to,
        found: found.map((name) => join(target, name)),
        sharedWith,
        aside,
        own: taken.filter(({ from }) => isSidecarFile(from)),
        left: companions.filter((each) => !taken.includes(each)).map(({ from }) => from),
      });
    }
  }
  return { further, clashes };
}

/** Gives each sidecar a free name that pairs with no picture. */
async function settingAside(directory: string, names: string[]): Promise<Move[]> {
  const moves: Move[] = [];
  for (const name of names) {
    const numbered = (count: number) =>
      join(
        directory,
        `${stemOf(name)} (stray${count > 1 ? ` ${count}` : ''})${name.slice(stemOf(name).length)}`,
      );
    let count = 1;
    while (await exists(numbered(count))) count++;
    moves.push({ from: join(directory, name), to: numbered(count) });
  }
  return moves;
}
