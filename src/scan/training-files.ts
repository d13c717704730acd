/** The files that a trainer opens for an item, and what is wrong with their names and bytes. */

import { isUtf8 } from 'node:buffer';
import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { attempt } from '../captions/attempt';
import { isCaptioned, textOf } from '../captions/caption';
import { markedEncoding } from '../captions/encoding';
import { captionsByLanguage, type Entry } from '../captions/entry';
import { commonestText, groupBy } from '../captions/grouping';
import { decodeText, MAX_CAPTION_BYTES, parseCaption } from '../captions/index';
import type { TrainingKind } from '../protocol/audit';
import { mediumOf } from '../protocol/file-kinds';
import { type ReadOptions, statFile } from './files';
import { parentOf } from './folder-tree';
import { extensionOf, foldName, stemOf } from './pairing/file-names';

/** What is done to a caption file. Several of these may meet in one. */
export interface Remedy {
  remove?: true;
  unmark?: true;
  /** Applied to what the other remedies have left of the text. */
  revise?(text: string): string;
  rename?: string;
  /** A new file, in place of any change to the one that is at fault. */
  create?: { path: string; text: string };
}

export interface TrainingFault {
  kind: TrainingKind;
  path?: string;
  other?: string;
  reason: string;
  /** Absent where no remedy is safe. */
  remedy?: Remedy & { label: string };
}

/** kohya takes the last two only with a plug-in. */
export const isTrainedOn = (file: string) => /\.(?:png|jpe?g|webp|bmp|avif|jxl)$/i.test(file);

const textFilesOf = ({ origins }: Entry) =>
  origins.filter(({ kind }) => kind === 'text').map(({ path }) => path);

/** The one `caption_extension` under which most items have a caption. */
export const usualExtension = (entries: Entry[]) =>
  commonestText(entries.flatMap((entry) => [...new Set(textFilesOf(entry).map(extensionOf))]))?.value;

/** The file that a trainer opens, or else the one that only needs that name. One of several languages keeps its own. */
export function trainersFile(entry: Entry, extension: string): string | undefined {
  const own = textFilesOf(entry);
  const plain = entry.origins.find(({ kind, language }) => kind === 'text' && !language);
  const wanted = stemOf(entry.file) + extension;
  return own.includes(wanted) ? wanted : own.length === 1 ? own[0] : plain?.path;
}

function causeIn({ file }: Entry, path: string, wanted: string): string {
  if (foldName(path) === foldName(wanted)) return 'On Linux, letter case counts';
  return foldName(stemOf(path)) === foldName(file)
    ? "This name also has the picture's extension"
    : 'This name has a language in it, or another spelling';
}

function placeOf({ origins, shownIn = [] }: Entry): { path?: string; place: string } {
  const origin = origins.find(({ caption }) => isCaptioned(caption));
  const path = origin ? origin.path : shownIn[0]?.path;
  return path ? { path, place: `in ${posix.basename(path)}` } : { place: 'inside the picture' };
}

/** Why a trainer finds no caption for an item. `sharesStem` says that another item would read the same file. */
export function namingFault(
  entry: Entry,
  extension: string,
  { folder }: ReadOptions,
  sharesStem: boolean,
): TrainingFault | undefined {
  const wanted = stemOf(entry.file) + extension;
  const name = posix.basename(wanted);
  const path = trainersFile(entry, extension);
  if (path === wanted) return undefined;
  if (path) {
    const remedy = sharesStem ? undefined : { label: `Rename to ${name}`, rename: wanted };
    if (stemOf(path) === stemOf(wanted) && extensionOf(path) !== extension) {
      const reason = `A trainer reads captions of one extension, and most of these end in ${extension}.`;
      return { kind: 'mixed extensions', path, other: extension, reason, remedy };
    }
    const reason = `kohya opens only ${name}, not ${posix.basename(path)}. ${causeIn(entry, path, wanted)}.`;
    return isTrainedOn(entry.file)
      ? { kind: 'unread caption', path, other: extension, reason, remedy }
      : undefined;
  }
  if (!isTrainedOn(entry.file)) return undefined;
  const isTaken = existsSync(join(folder, wanted));
  const lack = isTaken ? `kohya would train on ${name}, which is no caption` : `There is no ${name}`;
  if (!isCaptioned(entry)) {
    const unread = entry.origins.find(({ fault }) => fault)?.path;
    const outcome = isTaken ? '' : ', so kohya trains this picture with no caption of its own';
    return { kind: 'no caption', reason: `${lack}${outcome}.${unread ? ` ${unread} cannot be read.` : ''}` };
  }
  const captions = captionsByLanguage(entry).filter(([, caption]) => isCaptioned(caption));
  const [, caption] = captions.find(([language]) => /^(?:$|en\b)/.test(language)) ?? captions[0];
  const text = inOneLine(textOf(caption)) ?? textOf(caption).replace(/\s*[\r\n]\s*/g, ' ');
  const { place, ...source } = placeOf(entry);
  return {
    kind: 'unread caption',
    ...source,
    other: extension,
    reason: `${lack}. The caption is ${place}, where kohya does not look.`,
    remedy:
      sharesStem || isTaken ? undefined : { label: `Copy it to ${name}`, create: { path: wanted, text } },
  };
}

/** A caption file's text, and what is wrong with its bytes. It has no text if it cannot be read. */
export function readAsTrainer(path: string, options: ReadOptions): { text: string; fault?: TrainingFault } {
  const { folder, encoding } = options;
  const bytes = attempt(() => {
    statFile(join(folder, path), MAX_CAPTION_BYTES);
    return readFileSync(join(folder, path));
  });
  // The scan reports it as a problem.
  if (!bytes) return { text: '' };
  const text = attempt(() => decodeText(bytes, encoding));
  if (text?.trim() === '') {
    const reason = 'The caption file is empty, which stops some trainers.';
    const remedy = { label: 'Delete the empty file', remove: true } as const;
    return { text: '', fault: { kind: 'empty', path, reason, remedy } };
  }
  if (text !== undefined && markedEncoding(bytes)) {
    // Without its mark, a file is read in the folder's encoding.
    const readsUnmarked = attempt(() => decodeText(Buffer.from(text), encoding)) === text;
    const reason =
      'The file starts with a byte order mark, which a trainer takes for part of the first keyword.';
    const remedy = readsUnmarked ? ({ label: 'Save as plain UTF-8', unmark: true } as const) : undefined;
    return { text, fault: { kind: 'byte order mark', path, reason, remedy } };
  }
  if (isUtf8(bytes)) return { text: text ?? '' };
  const reason = 'The file is not UTF-8, which stops kohya. Open it in its encoding, and save it as UTF-8.';
  return { text: text ?? '', fault: { kind: 'unread caption', path, reason } };
}

export function laterLines(text: string): TrainingFault | undefined {
  if (!/[\r\n]/.test(text.trimEnd())) return undefined;
  const remedy = { label: 'Join the lines', revise: (now: string) => inOneLine(now) ?? now };
  return {
    kind: 'later lines',
    reason: 'There is text after the first line, and many trainers read only that line.',
    remedy: inOneLine(text) === undefined ? undefined : remedy,
  };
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

/** For each item that shares its stem, the first of those that have it. A clip and its poster share one by design. */
export function namesakesIn(entries: Entry[]): Map<string, string> {
  const stemAt = ({ file }: Entry) =>
    `${mediumOf(file)} ${parentOf(file)}/${foldName(stemOf(posix.basename(file)))}`;
  const groups = [...groupBy(entries, stemAt).values()].filter(({ length }) => length > 1);
  return new Map(groups.flatMap((group) => group.map(({ file }) => [file, group[0].file])));
}
