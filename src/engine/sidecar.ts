/** Questions about files that start nothing, and so can be asked of any file in any workspace. */
import { access, opendir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { formatOf, isCaptionName } from '../captions/index';
import { companionNames } from '../collection/companions';
import { familiesOf } from '../collection/families';
import { foldName, isMedia, isSidecarFile, stemOf } from '../collection/file-names';
import { readersOf } from '../collection/pairing';
import { nameIn } from '../collection/paths';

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

/** The further moves that take pictures' sidecars and RAW twins along. Paths are absolute; none overwrites. */
export async function companionMoves(
  moves: { from: string; to: string }[],
): Promise<{ from: string; to: string }[]> {
  const pictures = moves.filter(({ from, to }) => isMedia(from) && isMedia(to));
  const [sources, targets] = [new Set(moves.map(({ from }) => from)), new Set(moves.map(({ to }) => to))];
  const further: { from: string; to: string }[] = [];
  for (const directory of new Set(pictures.map(({ from }) => dirname(from)))) {
    const here = pictures.filter(({ from }) => dirname(from) === directory);
    const companionsOf = companionNames(
      await namesIn(directory, () => true),
      here.map(({ from }) => basename(from)),
    );
    for (const move of here) {
      for (const [name, newName] of companionsOf(basename(move.from), basename(move.to))) {
        const [from, to] = [join(directory, name), join(dirname(move.to), newName)];
        const caseOnly = from !== to && foldName(from) === foldName(to);
        if (sources.has(from) || targets.has(to) || (!caseOnly && (await exists(to)))) continue;
        sources.add(from);
        targets.add(to);
        further.push({ from, to });
      }
    }
  }
  return further;
}
