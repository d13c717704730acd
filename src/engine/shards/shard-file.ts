/**
 * The file that `embed` writes: a header, blocks of items, and an end mark. The header and each block are a value
 * in the store's encoding, after its length and checksum.
 */
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import type { MeaningCode } from '../../collection/meaning-table';
import type { Features } from '../../features/kinds';
import type { Medium } from '../../protocol/media';
import { decodeInPlace, encodeValue } from '../../store/values';

export const SHARD_FORMAT = 1;

/** Which share of a folder, counted from 0, and of how many. */
export interface ShardNumber {
  shard: number;
  shards: number;
}

export interface ShardHeader extends ShardNumber {
  format: number;
  preset: string;
  /** The cache keys that its vectors belong under. */
  keys: Record<Medium, string>;
  meaningKey?: string;
  /** A few of its files, by which its folder is recognised. */
  examples: string[];
}

export interface ShardItem {
  file: string;
  stamp: string;
  content: string;
  description: Features;
  meaning?: MeaningCode;
}

export const shardName = ({ shard, shards }: ShardNumber) => `shard-${shard}-of-${shards}.vectors`;
export const isShardName = (name: string) => /^shard-\d+-of-\d+\.vectors$/.test(name);

export const END_MARK = Buffer.from('finished');
const FRAME_BYTES = 8;

export function frameOf(value: ShardHeader | ShardItem[]): Buffer {
  const [frame, body] = [Buffer.alloc(FRAME_BYTES), encodeValue(value)];
  frame.writeUInt32LE(body.length);
  frame.writeUInt32LE(crc32(body), 4);
  return Buffer.concat([frame, body]);
}

function* valuesIn(path: string): Generator<unknown> {
  const damaged = () => new Error(`${path} is cut short or damaged. Copy it again, or run that shard again.`);
  const file = openSync(path, 'r');
  function read(position: number, length: number): Buffer {
    const bytes = Buffer.allocUnsafeSlow(length);
    if (position < 0 || readSync(file, bytes, 0, length, position) < length) throw damaged();
    return bytes;
  }
  try {
    const end = fstatSync(file).size - END_MARK.length;
    if (end <= 0 || !read(end, END_MARK.length).equals(END_MARK)) throw damaged();
    for (let position = 0; position < end; ) {
      const frame = read(position, FRAME_BYTES);
      const [start, length] = [position + FRAME_BYTES, frame.readUInt32LE()];
      position = start + length;
      if (length === 0 || position > end) throw damaged();
      const body = read(start, length);
      if (crc32(body) !== frame.readUInt32LE(4)) throw damaged();
      yield decodeInPlace(body);
    }
  } finally {
    closeSync(file);
  }
}

export function headerOf(path: string): ShardHeader {
  const [header] = valuesIn(path);
  return header as ShardHeader;
}

/** One block is in memory at a time. */
export function* itemsIn(path: string): Generator<ShardItem> {
  for (const value of valuesIn(path)) if (Array.isArray(value)) yield* value;
}
