/** The bytes at a place in a file: fewer than asked for at its end. */
export type ReadBytes = (at: number, length: number) => Buffer;

/** What a picture's container holds. It is filled in as it is found, so damage loses only what follows. */
export interface Contents {
  /** As stored. */
  size?: [width: number, height: number];
  /** Whether the picture is shown turned by a quarter. */
  isTurned?: boolean;
  xmp: Buffer[];
  /** IPTC datasets, bare or inside Photoshop's resources. */
  iptc?: Buffer;
  exif?: Partial<Record<ExifTag, Buffer>>;
  /** A clip's keywords and descriptions, under ExifTool's names for them. */
  quickTime?: { tag: string; text: string }[];
}

export type ExifTag = 'Make' | 'ImageDescription' | 'XPKeywords' | 'XPComment' | 'XPSubject';

export type ReadContainer = (read: ReadBytes, contents: Contents, fileBytes: () => number) => void;

/** One page, which holds all the headers of most pictures. */
const WINDOW_BYTES = 4096;
/** Photoshop's XMP can list megabytes of ancestor documents. Anything longer is a damaged length. */
export const MAX_BLOCK_BYTES = 32 * 1024 * 1024;

/** Over one file. Each read counts for at least a few bytes, which also bounds the steps through a damaged one. */
const MAX_TOTAL_BYTES = 2 * MAX_BLOCK_BYTES;
const LEAST_COST = 64;

/** Reads through a window, and within the limits. */
export function bytesOf(readFile: ReadBytes): ReadBytes {
  let window: Buffer = Buffer.alloc(0);
  let start = 0;
  let spent = 0;
  return (at, length) => {
    if (length > MAX_BLOCK_BYTES) return Buffer.alloc(0);
    spent += Math.max(length, LEAST_COST);
    if (spent > MAX_TOTAL_BYTES) throw new Error('The metadata is too long.');
    if (at < start || at + length > start + window.length) {
      window = readFile(at, Math.max(length, WINDOW_BYTES));
      start = at;
    }
    return window.subarray(at - start, at - start + length);
  };
}

/** Reads a file that lies inside another, from `start` on. */
export const from =
  (read: ReadBytes, start: number): ReadBytes =>
  (at, length) =>
    read(start + at, length);

export const bytesIn =
  (buffer: Buffer): ReadBytes =>
  (at, length) =>
    buffer.subarray(at, at + length);

export const nameAt = (read: ReadBytes, at: number, length = 4) => read(at, length).toString('latin1');
