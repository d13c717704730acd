import { createHash } from 'node:crypto';
import { constants, deflateRawSync, inflateRawSync } from 'node:zlib';

/** What it takes to get a large file's old bytes back from its new ones. */
export interface Patch {
  beforeHash: string;
  afterHash: string;
  /** How many bytes at the start and at the end are the same in both. */
  head: number;
  tail: number;
  /** The old bytes between them, deflated. */
  middle: Uint8Array;
}

const BLOCK_BYTES = 4096;

export const hashOf = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('base64');

export function patchBetween(before: Uint8Array, after: Uint8Array): Patch {
  const shorter = Math.min(before.length, after.length);
  const sameBlocks = (limit: number, blockAt: (bytes: Uint8Array, offset: number) => Uint8Array) => {
    let same = 0;
    while (same + BLOCK_BYTES <= limit && Buffer.compare(blockAt(before, same), blockAt(after, same)) === 0) {
      same += BLOCK_BYTES;
    }
    return same;
  };
  const head = sameBlocks(shorter, (bytes, offset) => bytes.subarray(offset, offset + BLOCK_BYTES));
  const tail = sameBlocks(shorter - head, (bytes, offset) =>
    bytes.subarray(bytes.length - offset - BLOCK_BYTES, bytes.length - offset),
  );
  const middle = deflateRawSync(before.subarray(head, before.length - tail), {
    level: constants.Z_BEST_SPEED,
  });
  return { beforeHash: hashOf(before), afterHash: hashOf(after), head, tail, middle };
}

export function bytesBefore({ head, tail, middle }: Patch, after: Uint8Array): Uint8Array {
  return Buffer.concat([
    after.subarray(0, head),
    inflateRawSync(middle),
    after.subarray(after.length - tail),
  ]);
}
