import { sum, sumOfProducts } from '../../math/statistics';
import { contours, coupling, flux, leads, modulation, ripple } from './descriptors';
import { cepstrum, FLOOR, type LevelRange, levelIn, peakOf, powerIn, rangesOf, type Series } from './levels';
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
/** Windows overlap, so this many frames at each end may hold only a small part of the sound. */
const EDGE_FRAMES = 2;

/** Undefined for silence. */
function foregroundOf(frames: SpectrumFrame[]): Foreground | undefined {
  const powers = powerIn(frames, [0, BANDS]);
  const peak = peakOf(powers);
  if (peak === 0) return undefined;
  const audible = powers.filter((power) => power > FLOOR * peak).sort();
  const background = Math.log10(peak / audible[Math.floor(audible.length / 10)]) - MARGIN;
  const depth = Math.min(MOST_DEPTH, Math.max(LEAST_DEPTH, background));
  const heights = powers.map((power) => Math.max(0, 1 + Math.log10(power / peak) / depth));

  let first = heights.findIndex((height) => height > 0);
  let last = heights.findLastIndex((height) => height > 0);
  for (let i = 0; i < EDGE_FRAMES; i++) {
    if (first < last && 2 * powers[first] < powers[first + 1]) first++;
    if (first < last && 2 * powers[last] < powers[last - 1]) last--;
  }
  const kept = heights.subarray(first, last + 1);
  const total = sum(kept);
  return {
    frames: frames.slice(first, last + 1),
    weights: kept.map((height) => height / total),
    peak,
    seconds: total * HOP,
  };
}

export const SOUND_LENGTH = 159;

/** The bands under 4 kHz, which every sample rate has. The rest count only where much of the power is. */
const SHARED = 36;
const TREBLE = rangesOf(SHARED, BANDS, 2);
const ENVELOPES: LevelRange[] = [...rangesOf(0, 27, 9), [27, BANDS]];

/** Cepstral coefficients. Later ones follow the pitch of a voice more than what it says. */
const TIMBRE = 10;
const LEADING = 6;

/**
 * These, the counts above and `BRIEF` were chosen on two of ESC-10's folds and on synthetic words other than
 * digits. Standardising each number over the collection did worse on both.
 */
const SCALES = {
  timbre: 2,
  treble: 3,
  length: 0.6,
  contours: 12,
  leads: 5,
  modulation: 0.6,
  coupling: 1.4,
  ripple: 1.2,
  flux: 0.9,
};

/** In seconds. The order of events has half its weight at this length: it matters in a word, but not in rain. */
const BRIEF = 0.7;

/** Undefined for silence. */
export function soundVector(all: SpectrumFrame[]): Float32Array | undefined {
  const foreground = foregroundOf(all);
  if (!foreground) return undefined;
  const { frames, weights, peak, seconds } = foreground;
  const levelsOf = (ranges: LevelRange[]) => ranges.map((range) => levelIn(frames, range, peak));
  const envelopes = levelsOf(ENVELOPES);
  const shape = cepstrum(levelsOf(rangesOf(0, SHARED, 1)));

  const timbre = shape
    .slice(0, TIMBRE)
    .map((series, order) => series.map((value) => value * Math.sqrt(order + 1)));
  const means = timbre.map((series) => sumOfProducts(series, weights));
  const centred = timbre.map((series, order) => series.map((value) => value - means[order]));
  const brevity = 1 / (1 + (seconds / BRIEF) ** 2);
  const perPower = powerIn(frames, [0, BANDS]).map((power, i) => weights[i] && weights[i] / power);
  const treble = TREBLE.map((range) => sumOfProducts(powerIn(frames, range), perPower));

  const scaled = (values: number[], scale: number) => values.map((value) => value * scale);
  return Float32Array.from([
    ...scaled(means, SCALES.timbre),
    ...scaled(treble, SCALES.treble),
    Math.log(seconds) * SCALES.length,
    ...scaled(contours(centred, weights), SCALES.contours * brevity),
    ...scaled(leads(centred.slice(0, LEADING), weights), SCALES.leads * brevity),
    ...scaled(modulation(envelopes, weights), SCALES.modulation),
    ...scaled(coupling(envelopes, weights), SCALES.coupling),
    ...scaled(ripple(shape, weights), SCALES.ripple),
    ...scaled(flux(shape, weights), SCALES.flux),
  ]);
}
