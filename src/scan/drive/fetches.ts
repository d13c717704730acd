/** What a scan can have read ahead. Whatever fails or is unusual is left for the scan to read, and to name. */

import fs from 'node:fs';
import { promisify } from 'node:util';
import { decodeText, encodingFor } from '../../captions/encoding';
import { fetchHeader, type Header, mayHoldCaption } from '../embedded/header';
import {
  CONCURRENT_FETCHES,
  kindIn,
  type ListedName,
  listedIn,
  OPEN_FOR_READING,
  type ReadOptions,
  type StampedStats,
  stampOf,
} from '../files';
import { stampOfFamily } from '../pairing/family-stamp';
import { isMedia } from '../pairing/file-names';

// The functions of `fs/promises` make a handle for each file, and take more processor time.
const [stat, lstat, open, read, close] = [
  promisify(fs.stat),
  promisify(fs.lstat),
  promisify(fs.open),
  promisify(fs.read),
  promisify(fs.close),
];

/** darktable's sidecars, with a long history, have about a third of this. */
const MAX_TEXT_BYTES = 2 ** 18;

export interface FetchedFile {
  stats: StampedStats;
  header?: Header;
  text?: string;
}

export interface FetchedFamily {
  stamp: number;
  /** By path in the folder. */
  files: Map<string, FetchedFile>;
}

interface FamilyRequest extends ReadOptions {
  /** Ends in a slash, unless it is empty. */
  prefix: string;
  names: readonly string[];
  /** The stamps of the media files whose headers are known. */
  known: (string | undefined)[];
}

const nothing = () => undefined;

async function statAll(directory: string, names: readonly string[]) {
  // The time is taken first, so that a wait for the disk cannot make a fresh file look settled.
  const time = Date.now();
  const stats = await Promise.all(names.map((name) => stat(`${directory}/${name}`).catch(nothing)));
  return { stats, stamp: stampOfFamily(directory, names, { stats, time }) };
}

async function fetchFile(path: string, stats: fs.Stats, encoding?: string): Promise<Partial<FetchedFile>> {
  if (isMedia(path) ? !mayHoldCaption(path) : stats.size > MAX_TEXT_BYTES) return {};
  const descriptor = await open(path, OPEN_FOR_READING);
  async function readAt(at: number, length: number): Promise<Buffer> {
    const { buffer, bytesRead } = await read(descriptor, Buffer.allocUnsafe(length), 0, length, at);
    return buffer.subarray(0, bytesRead);
  }
  try {
    if (isMedia(path)) return { header: await fetchHeader(readAt, stats.size, encoding) };
    const bytes = await readAt(0, stats.size + 1);
    return bytes.length === stats.size ? { text: decodeText(bytes, encodingFor(path, encoding)) } : {};
  } finally {
    await close(descriptor);
  }
}

const FETCHES = {
  listing: async (directory: string): Promise<ListedName[]> =>
    listedIn(await fs.promises.readdir(directory, { withFileTypes: true })),

  async kinds(paths: string[]): Promise<Map<string, ListedName['kind']>> {
    const kinds = await Promise.all(paths.map((path) => lstat(path).then(kindIn, nothing)));
    return new Map(paths.map((path, place) => [path, kinds[place]]));
  },

  stamp: async ([directory, names]: [string, readonly string[]]) => (await statAll(directory, names)).stamp,

  async family({ folder, encoding, prefix, names, known }: FamilyRequest): Promise<FetchedFamily> {
    const { stats, stamp } = await statAll(`${folder}/${prefix}`, names);
    const files = new Map<string, FetchedFile>();
    for (const [place, own] of stats.entries()) {
      if (!own?.isFile()) continue;
      const path = prefix + names[place];
      const { size, mtimeMs, ctimeMs } = own;
      const isKnown = known[place] === stampOf(own);
      const contents = isKnown ? {} : await fetchFile(`${folder}/${path}`, own, encoding).catch(nothing);
      files.set(path, { stats: { size, mtimeMs, ctimeMs }, ...contents });
    }
    return { stamp, files };
  },
};

export type FetchKind = keyof typeof FETCHES;
export type FetchRequest<Kind extends FetchKind> = Parameters<(typeof FETCHES)[Kind]>[0];
export type FetchResult<Kind extends FetchKind> = Awaited<ReturnType<(typeof FETCHES)[Kind]>>;

export async function fetchConcurrently(kind: FetchKind, requests: unknown[]): Promise<unknown[]> {
  const fetch = FETCHES[kind] as (request: unknown) => Promise<unknown>;
  const results: unknown[] = requests.map(nothing);
  const waiting = requests.entries();
  async function work(): Promise<void> {
    for (const [place, request] of waiting) if (request) results[place] = await fetch(request).catch(nothing);
  }
  await Promise.all(Array.from({ length: CONCURRENT_FETCHES }, work));
  return results;
}
