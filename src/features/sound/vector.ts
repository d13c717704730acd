import { foregroundOf } from './foreground';
import { cepstrum, type LevelRange, levelIn, powerIn, rangesOf } from './levels';
import { contours, leads } from './order';
import { dot } from './series';
import { BANDS, type SpectrumFrame } from './spectrogram';
import { coupling, flux, modulation, ripple } from './texture';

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

/** In seconds. Order counts half at this length: it makes a word, but is chance in a minute of rain. */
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
  const means = timbre.map((series) => dot(series, weights));
  const centred = timbre.map((series, order) => series.map((value) => value - means[order]));
  const brevity = 1 / (1 + (seconds / BRIEF) ** 2);
  const perPower = powerIn(frames, [0, BANDS]).map((power, i) => weights[i] && weights[i] / power);
  const treble = TREBLE.map((range) => dot(powerIn(frames, range), perPower));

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
