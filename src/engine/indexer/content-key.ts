import { createHash, type Hash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { type FileHandle, open } from 'node:fs/promises';
import { readRaw } from '../../features/decode/raw/index';
import { mediumOf, PREVIEW_MARK } from '../../protocol/file-kinds';
import { MAX_PICTURE_BYTES, statFile } from '../../scan/files';

/** A larger file is sampled, unless it is a picture, which has to be read whole to be decoded. */
const MOST_BYTES_HASHED = 2 ** 24;
const SAMPLES = 16;
const SAMPLE_BYTES = 2 ** 16;

const keyFrom = (hash: Hash) => hash.digest('base64url').slice(0, 22);

/**
 * The key under which a file's description is cached, in bounded time, with the bytes to describe if all were read.
 * Equal keys mean equal files. Since samples cannot show that, the key of a sampled file also says which file
 * on the disk it is: it outlasts a move, but a copy gets another.
 * A RAW file is the exception. Its key is that of its preview, its size and its head, so that it is the same on
 * every disk, and a file that differs only in its sensor data shares it.
 */
export async function contentOf(path: string): Promise<{ content: string; bytes?: Uint8Array }> {
  const medium = mediumOf(path);
  // The same bytes are described otherwise as `.m4a` than as `.mp4`.
  const hash = createHash('sha256').update(medium === 'picture' ? '' : medium);
  if (medium === 'picture') statFile(path, MAX_PICTURE_BYTES);
  const raw = await readRaw(path);
  if (raw) {
    hash.update(`${raw.size} `).update(raw.head).update(raw.preview);
    return { content: keyFrom(hash) + PREVIEW_MARK, bytes: raw.preview };
  }
  const file = await open(path);
  try {
    const { size, ino, mtimeNs } = await file.stat({ bigint: true });
    if (medium !== 'picture' && size > MOST_BYTES_HASHED)
      return { content: `${await sample(file, Number(size), hash)} ${ino} ${mtimeNs}` };
    const bytes = await file.readFile();
    return { content: keyFrom(hash.update(bytes)), bytes };
  } finally {
    await file.close();
  }
}

async function sample(file: FileHandle, size: number, hash: Hash): Promise<string> {
  const buffer = Buffer.alloc(SAMPLE_BYTES);
  for (let index = 0; index < SAMPLES; index++) {
    await file.read({ buffer, position: Math.floor((index * (size - SAMPLE_BYTES)) / (SAMPLES - 1)) });
    hash.update(buffer);
  }
  return keyFrom(hash.update(String(size)));
}

/** What a key shares with those of the file's copies, and perhaps with a few more. */
export const samplesIn = (content: string) => content.split(' ')[0];

/** Whether a key is the hash of all a picture's bytes, as `digestOf` gives it. */
export const isDigest = (content: string) => /^[\w-]{22}$/.test(content);

/** The hash of every byte, however long that takes. */
export async function digestOf(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 })) hash.update(chunk);
  return keyFrom(hash);
}
