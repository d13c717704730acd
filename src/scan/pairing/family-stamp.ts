import { type Stats, statSync } from 'node:fs';
import { attempt } from '../../captions/attempt';

/** Equal to no stamp, not even to itself. */
export const UNSTAMPED = Number.NaN;

/** File times move in steps: 2 s on FAT, and up to 16 ms where they have fractions of a second. */
const COARSE_TICK_MS = 3000;
const FINE_TICK_MS = 100;

/** False for a file so fresh that a second change could get the same time: git's "racy" files. */
export function isSettled(
  { mtimeMs, ctimeMs }: Pick<Stats, 'mtimeMs' | 'ctimeMs'>,
  time = Date.now(),
): boolean {
  const tick = mtimeMs % 1000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS;
  return time - Math.max(mtimeMs, ctimeMs) > tick;
}

const numbers = new Float64Array(4);
const words = new Int32Array(numbers.buffer);

/**
 * A 53-bit hash of some files' names, sizes, inodes and times, which differs once any of them is changed, replaced
 * or renamed. No program can set the change time. It has to be taken before the files are read.
 * The mixing is MurmurHash3's, in two lanes: a hash from `node:crypto` would cost more than the `stat`.
 * `fetched` has the files' stats, where they were asked for at an earlier time.
 */
export function stampOfFamily(
  directory: string,
  names: readonly string[],
  fetched?: { stats: (Stats | undefined)[]; time: number },
): number {
  let [low, high] = [0, 0];
  const time = fetched?.time ?? Date.now();
  for (let place = 0; place < names.length; place++) {
    const name = names[place];
    const stats = fetched ? fetched.stats[place] : attempt(() => statSync(`${directory}/${name}`));
    if (!stats || !isSettled(stats, time)) return UNSTAMPED;
    numbers[0] = stats.size;
    numbers[1] = stats.ino;
    numbers[2] = stats.mtimeMs;
    numbers[3] = stats.ctimeMs;
    let [first, second] = [1, 2];
    for (let at = 0; at < words.length + name.length; at++) {
      const word = at < words.length ? words[at] : name.charCodeAt(at - words.length);
      first = mixed(first ^ word, 0x85ebca6b);
      second = mixed(second + word, 0xcc9e2d51);
    }
    // A sum, so that the order of the names does not matter.
    low = (low + first) >>> 0;
    high = (high + second) >>> 0;
  }
  return (high >>> 11) * 2 ** 32 + low;
}

function mixed(word: number, factor: number): number {
  const once = Math.imul(word ^ (word >>> 16), factor);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}
