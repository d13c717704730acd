import type { SampleRange } from './excerpts';
import { change, levelIn, peakOf, powerIn, rangesOf, type Series } from './levels';
import { BANDS, HOP, type SpectrumFrame } from './spectrogram';

const MOST = 12;
/** In seconds: long enough to hold a word or a bark whole. */
const SHORTEST = 1;
/** In bels, as a root mean square over the spectrum. Steady noise stays well under it. */
const LEAST_NOVELTY = 0.4;
const RANGES = rangesOf(0, BANDS, 3);
/** A fall counts for less than a rise, so that a moment tends to start with its sound. */
const FALL = 0.6;

/** Segments a sound at the peaks of its spectral novelty. */
export function findMoments(frames: SpectrumFrame[], seconds: number): SampleRange[] {
  const gap = Math.max(SHORTEST / HOP, frames.length / (2 * MOST));
  const novelty = noveltyOf(frames, Math.round(gap / 2));
  const candidates = [...novelty.keys()]
    .filter((i) => novelty[i] > LEAST_NOVELTY && novelty[i] >= novelty[i - 1] && novelty[i] > novelty[i + 1])
    .sort((a, b) => novelty[b] - novelty[a]);

  const cuts = [0, frames.length];
  for (const cut of candidates) {
    if (cuts.length > MOST) break;
    const next = cuts.findIndex((other) => other > cut);
    if (Math.min(cut - cuts[next - 1], cuts[next] - cut) >= gap) cuts.splice(next, 0, cut);
  }
  const times = [
    0,
    ...cuts.slice(1, -1).map((cut) => (frames[cut - 1].time + frames[cut].time) / 2),
    seconds,
  ];
  return times.slice(1).map((end, i) => ({ start: times[i], end }));
}

/** How much the `span` frames after each frame differ from those before. */
function noveltyOf(frames: SpectrumFrame[], span: number): Series {
  const peak = peakOf(powerIn(frames, [0, BANDS]));
  const squares = new Float64Array(frames.length);
  for (const range of RANGES) {
    const changes = change(levelIn(frames, range, peak), span);
    for (let i = 0; i < squares.length; i++) squares[i] += Math.max(changes[i], -FALL * changes[i]) ** 2;
  }
  return squares.map((sum) => Math.sqrt(sum / RANGES.length));
}
