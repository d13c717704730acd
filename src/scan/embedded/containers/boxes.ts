import { nameAt, type ReadBytes } from './bytes';

/** A box of ISO 14496-12, with the place of its body. */
export type IsoBox = { type: string; start: number; end: number };

/** The boxes between two places. */
export function* boxesIn(read: ReadBytes, start: number, limit: number): Iterable<IsoBox> {
  for (let at = start; at + 8 <= limit; ) {
    const head = read(at, 16);
    const isLong = head.readUInt32BE(0) === 1;
    const end = at + (isLong ? Number(head.readBigUInt64BE(8)) : head.readUInt32BE(0));
    if (end < at + 8) return;
    yield { type: nameAt(read, at + 4), start: at + (isLong ? 16 : 8), end };
    at = end;
  }
}

export function boxOf(read: ReadBytes, type: string, start: number, end: number): IsoBox | undefined {
  for (const box of boxesIn(read, start, end)) if (box.type === type) return box;
  return undefined;
}

export const bodyOf = (read: ReadBytes, { start, end }: IsoBox, skipped = 0) =>
  read(start + skipped, end - start - skipped);
