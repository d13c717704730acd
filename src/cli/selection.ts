/** Turns the files and the query that the user typed into items. */

import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { Argument, Option } from 'commander';
import { foldName, nameIn, realPathOf } from '../engine/standalone';
import type { Engine, TermCount } from '../protocol/engine';
import type { FolderOptions } from './options';
import { tell } from './output';

/**
 * The engine's name for a file that the user typed: relative to the folder, with `/`.
 * A path from the folder wins over one from the current directory, as a shell completes it.
 * One that names nothing inside the folder comes back as typed, for the engine to refuse.
 */
export function fileArgument(folder: string, typed: string): string {
  const slashed = typed.replaceAll('\\', '/');
  for (const spelling of new Set([typed, slashed, slashed.normalize('NFC'), slashed.normalize('NFD')])) {
    for (const path of [resolve(folder, spelling), resolve(spelling)]) {
      if (!existsSync(path)) continue;
      const file = nameIn(folder, path) ?? nameByLink(folder, path);
      if (file !== undefined) return file === '' ? '.' : asOnDisk(folder, file);
    }
  }
  return typed;
}

/** The folder and the file may be reached by different routes, as with /tmp on macOS. */
function nameByLink(folder: string, path: string): string | undefined {
  return nameIn(realPathOf(folder), join(realPathOf(dirname(path)), basename(path)));
}

/** Windows and macOS find `a.jpg` as `A.JPG` too, and give its own spelling in its real path. */
function asOnDisk(folder: string, file: string): string {
  const real = nameIn(realPathOf(folder), realPathOf(join(folder, file)));
  return real !== undefined && foldName(real) === foldName(file) ? real : file;
}

/** A word that is only in the text of documents or subtitles is no keyword. */
export const isKeyword = ({ count, inText }: TermCount) => count > 0 && !inText;

/** Says that no caption has these terms, and which ones may have been meant. */
export async function describeUnknown(engine: Engine, unknown: TermCount[]): Promise<string> {
  const sentences = unknown.map(async ({ term }) => {
    const [nearest] = await engine.terms({ query: term, top: 1 });
    return `No caption has the term "${term}".${nearest ? ` Did you mean "${nearest.term}"?` : ''}`;
  });
  return (await Promise.all(sentences)).join(' ');
}

export type SelectingOptions = FolderOptions & { where?: string };

export const filesArgument = (otherwise = 'all') =>
  new Argument('[file...]', `items, their caption files, or directories (default: ${otherwise})`);

export const whereOption = new Option(
  '--where <query>',
  'only the items that match, such as "fox AND NOT snow"',
);

/** The items that the arguments and `--where` stand for. Those named one by one come first, in that order. */
export async function selectFiles(
  engine: Engine,
  folder: string,
  typed: string[],
  { where }: SelectingOptions,
): Promise<string[]> {
  // An unset shell variable must not stand for every item.
  if (typed.includes('')) throw new Error('A file name cannot be empty.');
  if (where?.trim() === '') throw new Error('--where needs a query.');
  if (typed.length === 0) return engine.select({ where });
  const paths = typed.map((file) => fileArgument(folder, file));
  const selected = new Set(await engine.select({ paths, where }));
  return [...new Set([...paths.filter((path) => selected.has(path)), ...selected])];
}

/** The items that were named by a file of their own, and not by their directory. */
export async function namedOneByOne(engine: Engine, folder: string, typed: string[]): Promise<Set<string>> {
  const items = await Promise.all(typed.map((path) => engine.focus(fileArgument(folder, path))));
  return new Set(items.flatMap((item) => item?.file ?? []));
}

/** The same items in groups, by the language of the caption file that stood for them, such as `photo.de.txt`. */
export async function selectByLanguage(
  engine: Engine,
  folder: string,
  typed: string[],
  options: SelectingOptions,
) {
  const groups = new Map<string | undefined, string[]>(typed.length === 0 ? [[undefined, []]] : []);
  for (const path of typed) {
    const language = (await engine.focus(fileArgument(folder, path)))?.language || undefined;
    groups.set(language, [...(groups.get(language) ?? []), path]);
  }
  return Promise.all(
    [...groups].map(async ([language, paths]) => ({
      language,
      files: await selectFiles(engine, folder, paths, options),
    })),
  );
}

/** Explains an empty result: by the lack of items if there are none, and otherwise as the caller says. */
export async function tellWhyEmpty(
  engine: Engine,
  { include, exclude }: FolderOptions,
  otherwise = 'No item matches.',
): Promise<void> {
  if ((await engine.status()).items > 0) return tell(otherwise);
  const filters = [
    ...(include ?? []).map((glob) => `--include "${glob}"`),
    ...(exclude ?? []).map((glob) => `--exclude "${glob}"`),
  ];
  tell(
    `There are no pictures, sounds, clips or documents in this folder${filters.length > 0 ? ` with ${filters.join(' ')}` : ''}.`,
  );
}
