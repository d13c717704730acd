import { setImmediate } from 'node:timers/promises';

interface Medoid {
  index: number;
  /** How much likeness it adds to that of the medoids before it. */
  gain: number;
}

/** Swaps all but cease after this many passes. */
const PASSES = 4;
const LEAST_GAIN = 1e-6;

/**
 * The `count` items that maximise the sum of every item's likeness to its closest chosen one, best first.
 * `floors` is how well each is stood for already. A greedy choice is improved by swaps, as in FasterPAM
 * (Schubert and Rousseeuw, 2021).
 */
export async function medoids(likeness: Float32Array[], floors: Float32Array, count: number) {
  const chosen = greedy(likeness, floors, [...likeness.keys()], count).map(({ index }) => index);
  for (let pass = 0; pass < PASSES; pass++) {
    await setImmediate();
    if (!swap(likeness, floors, chosen)) break;
  }
  return greedy(likeness, floors, chosen, count);
}

/** Gains only shrink, so one that still leads when it is worked out afresh is the best. */
function greedy(likeness: Float32Array[], floors: Float32Array, among: number[], count: number): Medoid[] {
  const best = floors.slice();
  const gainOf = (row: Float32Array) => {
    let gain = 0;
    for (let i = 0; i < row.length; i++) gain += positive(row[i] - best[i]);
    return gain;
  };
  const waiting = among.map((index) => ({ index, gain: gainOf(likeness[index]) }));
  waiting.sort((a, b) => a.gain - b.gain || b.index - a.index);
  const chosen: Medoid[] = [];
  for (let top = waiting.pop(); top && chosen.length < count; top = waiting.pop()) {
    const row = likeness[top.index];
    const gain = gainOf(row);
    const place = waiting.findLastIndex((other) => other.gain <= gain) + 1;
    if (place < waiting.length) waiting.splice(place, 0, { ...top, gain });
    else {
      chosen.push({ ...top, gain });
      for (let i = 0; i < row.length; i++) best[i] = Math.max(best[i], row[i]);
    }
  }
  return chosen;
}

/** Lets each item in turn take the place of the medoid that would be missed least. */
function swap(likeness: Float32Array[], floors: Float32Array, chosen: number[]): boolean {
  let cover = coverOf(likeness, floors, chosen);
  let swapped = false;
  likeness.forEach((row, index) => {
    const { owners, first, second } = cover;
    const losses = new Float64Array(chosen.length);
    let gain = 0;
    for (let i = 0; i < row.length; i++) {
      gain += positive(row[i] - first[i]);
      losses[owners[i]] += positive(first[i] - Math.max(row[i], second[i]));
    }
    const least = Math.min(...losses);
    if (gain - least < LEAST_GAIN) return;
    chosen[losses.indexOf(least)] = index;
    cover = coverOf(likeness, floors, chosen);
    swapped = true;
  });
  return swapped;
}

/** Each item's closest medoid, and its likeness to that and to the next closest. */
function coverOf(likeness: Float32Array[], floors: Float32Array, chosen: number[]) {
  const [owners, first, second] = [new Int32Array(floors.length), floors.slice(), floors.slice()];
  chosen.forEach((index, place) => {
    const row = likeness[index];
    for (let i = 0; i < row.length; i++) {
      if (row[i] <= second[i]) continue;
      second[i] = Math.min(first[i], row[i]);
      if (row[i] > first[i]) [owners[i], first[i]] = [place, row[i]];
    }
  });
  return { owners, first, second };
}

const positive = (value: number) => Math.max(0, value);
