import FFT from 'fft.js';
import { LRUCache } from 'lru-cache';
import { mean } from '../../math/statistics';
import type { SoundSamples } from './excerpts';

/** The power in each mel band, about a time in seconds. */
export interface SpectrumFrame {
  time: number;
  power: Float32Array;
}

/** In seconds, as is usual for speech. */
export const HOP = 0.01;
export const WINDOW = 0.025;

/** In hertz. The bands are the same at every sample rate, so nothing is resampled. */
const LOWEST = 50;
const HIGHEST = 7600;
export const BANDS = 48;

const melOf = (hertz: number) => Math.log(1 + hertz / 700);

/** The band that is centred on a frequency, with a fraction. */
const bandOf = (hertz: number) =>
  ((melOf(hertz) - melOf(LOWEST)) / (melOf(HIGHEST) - melOf(LOWEST))) * (BANDS + 1) - 1;

/** Building the tables for a sample rate takes as long as analysing a short sound, so they are cached. */
const analysers = new LRUCache<number, Analyser>({ max: 8, memoMethod: (rate) => analyserFor(rate) });

type Analyser = ReturnType<typeof analyserFor>;

function analyserFor(rate: number) {
  const width = Math.max(2, Math.round(WINDOW * rate));
  const hann = Float32Array.from({ length: width }, (_, i) => Math.sin((Math.PI * (i + 0.5)) / width) ** 2);
  const fft = new FFT(2 ** Math.ceil(Math.log2(width)));
  const bins = Math.min(fft.size / 2, Math.ceil((HIGHEST * fft.size) / rate));
  const places = Float32Array.from({ length: bins }, (_, bin) => bandOf((bin * rate) / fft.size));
  return { hann, fft, places };
}

export function spectrogram({ start, rate, samples }: SoundSamples): SpectrumFrame[] {
  const { hann, fft, places } = analysers.memo(rate);
  const windowed = new Float64Array(fft.size);
  const spectrum = new Float64Array(2 * fft.size);
  const width = Math.min(hann.length, samples.length);
  const count = samples.length && Math.floor((samples.length - width) / (HOP * rate)) + 1;
  const powers = new Float32Array(count * BANDS);
  const frames: SpectrumFrame[] = [];
  for (let index = 0; index < count; index++) {
    const first = Math.round(index * HOP * rate);
    const power = powers.subarray(index * BANDS, (index + 1) * BANDS);
    applyWindow(samples.subarray(first, first + width), hann, windowed);
    fft.realTransform(spectrum, windowed);
    melFilter(spectrum, places, power);
    frames.push({ time: start + (first + width / 2) / rate, power });
  }
  return frames;
}

function applyWindow(piece: Float32Array, hann: Float32Array, windowed: Float64Array): void {
  // A recorder's constant offset would leak into the lowest bands.
  const offset = mean(piece);
  for (let i = 0; i < piece.length; i++) windowed[i] = (piece[i] - offset) * hann[i];
}

/** The mel filterbank: each bin's energy is shared between the two bands around its frequency. */
function melFilter(spectrum: Float64Array, places: Float32Array, power: Float32Array): void {
  for (let bin = 0; bin < places.length; bin++) {
    const energy = spectrum[2 * bin] ** 2 + spectrum[2 * bin + 1] ** 2;
    const band = Math.floor(places[bin]);
    const share = places[bin] - band;
    if (band >= 0 && band < BANDS) power[band] += energy * (1 - share);
    if (band >= -1 && band < BANDS - 1) power[band + 1] += energy * share;
  }
  // A float file may hold NaN or infinity.
  for (let band = 0; band < BANDS; band++) if (!Number.isFinite(power[band])) power.fill(0);
}
