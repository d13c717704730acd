import { FLOOR, peakOf, powerIn } from './levels';
import type { Series } from './series';
import { BANDS, HOP, type SpectrumFrame } from './spectrogram';

/** A sound without the quiet before and after it. */
interface Foreground {
  frames: SpectrumFrame[];
  /** How much each frame counts, by how far it stands above the background. They sum to 1. */
  weights: Series;
  /** The loudest frame's power. */
  peak: number;
  /** How long it sounds, with quiet frames counted in part. */
  seconds: number;
}

/** In bels. The background ends 3 dB above the quietest tenth, and from 20 to 35 dB under the peak. */
const MARGIN = 0.3;
const LEAST_DEPTH = 2;
const MOST_DEPTH = 3.5;
/** Windows overlap, so this many at each end may hold only a sliver of the sound. */
const GRAZING = 2;

/** Undefined for silence. */
export function foregroundOf(frames: SpectrumFrame[]): Foreground | undefined {
  const powers = powerIn(frames, [0, BANDS]);
  const peak = peakOf(powers);
  if (peak === 0) return undefined;
  const audible = powers.filter((power) => power > FLOOR * peak).sort();
  const background = Math.log10(peak / audible[Math.floor(audible.length / 10)]) - MARGIN;
  const depth = Math.min(MOST_DEPTH, Math.max(LEAST_DEPTH, background));
  const heights = powers.map((power) => Math.max(0, 1 + Math.log10(power / peak) / depth));

  let first = heights.findIndex((height) => height > 0);
  let last = heights.findLastIndex((height) => height > 0);
  for (let i = 0; i < GRAZING; i++) {
    if (first < last && 2 * powers[first] < powers[first + 1]) first++;
    if (first < last && 2 * powers[last] < powers[last - 1]) last--;
  }
  const kept = heights.subarray(first, last + 1);
  const total = kept.reduce((sum, height) => sum + height, 0);
  return {
    frames: frames.slice(first, last + 1),
    weights: kept.map((height) => height / total),
    peak,
    seconds: total * HOP,
  };
}
