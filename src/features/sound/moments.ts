import type { Stretch } from './excerpts';
import { FLOOR, levelIn, peakOf, powerIn, rangesOf } from './levels';
import { change, type Series } from './series';
import { BANDS, type Frame, HOP } from './spectrogram';

const MOST = 12;
/** In seconds: long enough to hold a word or a bark whole. */
const SHORTEST = 1;
/** In bels, as a root mean square over the spectrum. Steady noise stays well under it. */
const LEAST_NOVELTY = 0.4;
const RANGES = rangesOf(0, BANDS, 3);
/** In frames. So near a cut, a sound is only the edge of the one across it. */
const GUARD = 10;

/** Cuts a sound where it changes most. Silence is no moment, and goes with the sound beside it. */
export function findMoments(frames: Frame[], seconds: number): Stretch[] {
  const powers = powerIn(frames, [0, BANDS]);
  const peak = peakOf(powers);
  const gap = Math.max(SHORTEST / HOP, frames.length / (2 * MOST));
  const novelty = noveltyOf(frames, Math.round(gap / 2), peak);
  const candidates = [...novelty.keys()]
    .filter((i) => novelty[i] > LEAST_NOVELTY && novelty[i] >= novelty[i - 1] && novelty[i] > novelty[i + 1])
    .sort((a, b) => novelty[b] - novelty[a]);

  const cuts = [0, frames.length];
  const sounds = (from: number, to: number) =>
    powers.subarray(from, to).some((power) => power > FLOOR * peak);
  for (const cut of candidates) {
    if (cuts.length > MOST) break;
    const next = cuts.findIndex((other) => other > cut);
    const [from, to] = [cuts[next - 1], cuts[next]];
    if (Math.min(cut - from, to - cut) < gap) continue;
    if (sounds(from, cut - GUARD) && sounds(cut + GUARD, to)) cuts.splice(next, 0, cut);
  }
  const times = [
    0,
    ...cuts.slice(1, -1).map((cut) => (frames[cut - 1].time + frames[cut].time) / 2),
    seconds,
  ];
  return times.slice(1).map((end, i) => ({ start: times[i], end }));
}

/** How much the `span` frames after each frame differ from those before. */
function noveltyOf(frames: Frame[], span: number, peak: number): Series {
  const squares = new Float64Array(frames.length);
  for (const range of RANGES) {
    const changes = change(levelIn(frames, range, peak), span);
    for (let i = 0; i < squares.length; i++) squares[i] += changes[i] ** 2;
  }
  return squares.map((sum) => Math.sqrt(sum / RANGES.length));
}
