import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { attempt } from '../captions/attempt';
import { markedEncoding } from '../captions/encoding';
import type { Entry } from '../captions/entry';
import { commonestText, groupBy } from '../captions/grouping';
import { decodeText, MAX_CAPTION_BYTES, parseCaption } from '../captions/index';
import { mediumOf } from '../protocol/file-kinds';
import { type ReadOptions, statFile } from './files';
import { parentOf } from './folder-tree';
import { extensionOf, foldName, stemOf } from './pairing/file-names';

/** What is done to a caption file. Several of these may meet in one. */
export interface Remedy {
  remove?: true;
  unmark?: true;
  text?: string;
  rename?: string;
}

export interface FileFault {
  kind: 'empty' | 'byte order mark' | 'later lines' | 'mixed extensions' | 'shared stem';
  file: string;
  path?: string;
  other?: string;
  reason: string;
  /** Absent where no remedy is safe. */
  remedy?: Remedy & { label: string };
}

const textFilesOf = ({ origins }: Entry) =>
  origins.filter(({ kind, fault }) => kind === 'text' && !fault).map(({ path }) => path);

/**
 * What is wrong, for a trainer, with the items' plain caption files and their names. `extension` is the one
 * that they should have, if not the commonest.
 */
export function fileFaults(entries: Entry[], options: ReadOptions, extension?: string): FileFault[] {
  const owners = new Map(entries.flatMap((entry) => textFilesOf(entry).map((path) => [path, entry.file])));
  return [
    ...[...owners].flatMap(([path, file]) =>
      textFaults(path, options).map((fault) => ({ ...fault, file, path })),
    ),
    ...mixedExtensions(entries, extension ?? commonestText([...owners.keys()].map(posix.extname))?.value),
    ...sharedStems(entries),
  ];
}

function textFaults(path: string, { folder, encoding }: ReadOptions): Omit<FileFault, 'file'>[] {
  let bytes: Buffer;
  let text: string;
  try {
    statFile(join(folder, path), MAX_CAPTION_BYTES);
    bytes = readFileSync(join(folder, path));
    text = decodeText(bytes, encoding);
  } catch {
    // It has changed since the scan, and the next one reports it as a problem.
    return [];
  }
  if (text.trim() === '') {
    const reason = 'The caption file is empty, which stops some trainers.';
    return [{ kind: 'empty', reason, remedy: { label: 'Delete the empty file', remove: true } }];
  }
  const faults: Omit<FileFault, 'file'>[] = [];
  if (markedEncoding(bytes)) {
    // Without its mark, a file is read in the folder's encoding.
    const readsUnmarked = attempt(() => decodeText(Buffer.from(text), encoding)) === text;
    faults.push({
      kind: 'byte order mark',
      reason: 'The file starts with a byte order mark, which a trainer takes for part of the first keyword.',
      remedy: readsUnmarked ? { label: 'Save as plain UTF-8', unmark: true } : undefined,
    });
  }
  if (/[\r\n]/.test(text.trimEnd())) {
    const joined = inOneLine(text);
    faults.push({
      kind: 'later lines',
      reason: 'There is text after the first line, and many trainers read only that line.',
      remedy: joined === undefined ? undefined : { label: 'Join the lines', text: joined },
    });
  }
  return faults;
}

/** Undefined if the caption would not have the same keywords and sentences. */
function inOneLine(text: string): string | undefined {
  const lines = text.trim().split(/\s*[\r\n]\s*/);
  const ending = /\r?\n$/.exec(text)?.[0] ?? '';
  const withCommas = lines.map((line, at) =>
    at === lines.length - 1 || line.endsWith(',') ? line : `${line},`,
  );
  const wordsIn = (each: string) => {
    const caption = parseCaption(each);
    return [caption?.keywords, caption?.sentences.join(' ')];
  };
  return [withCommas, lines]
    .map((each) => each.join(' ') + ending)
    .find((joined) => isDeepStrictEqual(wordsIn(joined), wordsIn(text)));
}

function mixedExtensions(entries: Entry[], usual?: string): FileFault[] {
  return entries.flatMap((entry) => {
    const own = textFilesOf(entry);
    const [path] = own;
    if (!usual || !path || own.some((each) => each.endsWith(usual))) return [];
    const rename = stemOf(path) + usual;
    return {
      kind: 'mixed extensions',
      file: entry.file,
      path,
      other: usual,
      reason: `A trainer reads captions of one extension, and most of these end in ${usual}.`,
      // Where letter case is ignored, a new case is no new name.
      remedy:
        extensionOf(path) === extensionOf(rename)
          ? undefined
          : { label: `Rename to ${posix.basename(rename)}`, rename },
    };
  });
}

/** A clip and its poster share a caption by design. */
function sharedStems(entries: Entry[]): FileFault[] {
  const stemAt = ({ file }: Entry) =>
    `${mediumOf(file)} ${parentOf(file)}/${foldName(stemOf(posix.basename(file)))}`;
  return [...groupBy(entries, stemAt).values()].flatMap(([first, ...others]) =>
    others.map(({ file }) => ({
      kind: 'shared stem',
      file,
      other: first.file,
      reason: `It has the same stem as ${first.file}, so a trainer gives both one caption. Rename one of them.`,
    })),
  );
}
