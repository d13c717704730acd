import { readFileSync, statSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { type Caption, decodeText, MAX_CAPTION_BYTES, parseCaption } from '../captions/index';

/** What is known of an item from its files. */
export interface Entry extends Caption {
  file: string;
  /** The one that takes new keywords comes first. */
  sidecars: string[];
  /** The hash of the picture, once its vectors are in the cache. */
  content?: string;
  problems: { path: string; message: string }[];
  /** The folder learned from, if the picture is only evidence. */
  source?: string;
}

export const byFile = (a: { file: string }, b: { file: string }) =>
  a.file < b.file ? -1 : a.file > b.file ? 1 : 0;

/** An error as a sentence for the user. A system error's own message would repeat the absolute path. */
export function reasonOf(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  const cause = errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
  return cause ? `It cannot be read: ${cause}.` : (message ?? String(error));
}

/** The size of a regular file. Reading anything else, such as a link to a pipe, could wait for ever. */
export function statFile(path: string, limit: number) {
  const stats = statSync(path);
  if (!stats.isFile()) throw new Error('It is not a regular file.');
  if (stats.size > limit)
    throw new Error(`It is larger than the limit of ${limit.toLocaleString('en')} bytes.`);
  return stats;
}

export function readCaptionText(path: string, encoding?: string): string {
  statFile(path, MAX_CAPTION_BYTES);
  return decodeText(readFileSync(path), encoding);
}

/** An item's caption: all its sidecars, merged. One that turns out not to be a caption is left out. */
export function readEntry(folder: string, file: string, sidecars: string[], encoding?: string): Entry {
  const entry: Entry = { file, keywords: [], sentences: [], sidecars: [], problems: [] };
  for (const path of sidecars) {
    try {
      const caption = parseCaption(readCaptionText(`${folder}/${path}`, encoding));
      if (!caption) continue;
      if (entry.keywords.length === 0 && caption.keywords.length > 0) entry.sidecars.unshift(path);
      else entry.sidecars.push(path);
      entry.keywords = merge(entry.keywords, caption.keywords);
      entry.sentences = merge(entry.sentences, caption.sentences);
    } catch (error) {
      entry.sidecars.push(path);
      entry.problems.push({ path, message: reasonOf(error) });
    }
  }
  return entry;
}

const merge = (first: string[], second: string[]) =>
  first.length === 0 ? second : [...first, ...second.filter((text) => !first.includes(text))];
