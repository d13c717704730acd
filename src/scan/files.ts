import {
  closeSync,
  constants,
  type Dirent,
  openSync,
  readFileSync,
  readSync,
  type Stats,
  statSync,
} from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { decodeLoosely, decodeText, encodingFor } from '../captions/encoding';
import { checkMemory } from '../captions/limits';
import type { Problem } from '../protocol/engine';

const HEAD_BYTES = 8192;
/** An uncompressed 16-bit TIFF of 200 megapixels has 1.2 GB, and Node reads at most 2 GiB at once. */
export const MAX_PICTURE_BYTES = 2_000_000_000;

/** How many files are asked of a slow drive at once. The indexer's process has as many threads for them. */
export const CONCURRENT_FETCHES = 64;
/** Opening a link to a pipe would otherwise wait for ever. */
export const OPEN_FOR_READING = constants.O_RDONLY | constants.O_NONBLOCK;

export type StampedStats = Pick<Stats, 'size' | 'mtimeMs' | 'ctimeMs'>;

/** A name in a directory. A pipe or a device has no kind. */
export interface ListedName {
  name: string;
  kind?: 'file' | 'directory' | 'link';
}

export const kindIn = (entry: Pick<Dirent, 'isFile' | 'isDirectory' | 'isSymbolicLink'>) =>
  entry.isFile() ? 'file' : entry.isDirectory() ? 'directory' : entry.isSymbolicLink() ? 'link' : undefined;

export const listedIn = (entries: Dirent[]): ListedName[] =>
  entries.map((entry) => ({ name: entry.name, kind: kindIn(entry) }));

export interface ReadOptions {
  folder: string;
  encoding?: string;
}

/** What is wrong with a file or directory that is no item. */
export type FileProblem = Pick<Problem, 'path' | 'message'>;

/** An error as a sentence for the user. A system error's own message would repeat the absolute path. */
export function reasonOf(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  const cause = errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
  return cause ? `It cannot be read: ${cause}.` : (message ?? String(error));
}

/** Tells a changed file without reading it. The change time catches a copy that kept the old date. */
export const stampOf = ({ size, mtimeMs, ctimeMs }: StampedStats) => `${size} ${mtimeMs} ${ctimeMs}`;

export const sizeIn = (stamp: string) => Number.parseInt(stamp, 10);

/** Only a regular file passes: reading anything else, such as a link to a pipe, could wait for ever. */
export function statFile(path: string, limit = Number.POSITIVE_INFINITY): Stats {
  const stats = statSync(path);
  if (!stats.isFile()) throw new Error('It is not a regular file.');
  if (stats.size > limit)
    throw new Error(`It is larger than the limit of ${limit.toLocaleString('en')} bytes.`);
  return stats;
}

export function readText(path: string, limit: number, encoding?: string): string {
  // Outside Latin-1, each character of a string takes two bytes.
  checkMemory(2 * statFile(path, limit).size);
  return decodeText(readFileSync(path), encodingFor(path, encoding));
}

export const textIn = ({ folder, encoding }: ReadOptions, path: string, limit: number) =>
  readText(`${folder}/${path}`, limit, encoding);

/** A file's beginning, to tell what kind it is. A character may be cut in two at its end. */
export function readHead(path: string): string {
  const bytes = Buffer.allocUnsafe(HEAD_BYTES);
  const file = openSync(path, 'r');
  try {
    return decodeLoosely(bytes.subarray(0, readSync(file, bytes)));
  } finally {
    closeSync(file);
  }
}
