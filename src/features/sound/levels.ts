import type { Series } from './series';
import type { SpectrumFrame } from './spectrogram';

/** The first band and the one after the last. */
export type LevelRange = readonly [number, number];

export const rangesOf = (from: number, to: number, width: number) =>
  Array.from(
    { length: (to - from) / width },
    (_, i): LevelRange => [from + i * width, from + (i + 1) * width],
  );

export function powerIn(frames: SpectrumFrame[], [from, to]: LevelRange): Series {
  const sums = new Float64Array(frames.length);
  for (let i = 0; i < frames.length; i++) {
    for (let band = from; band < to; band++) sums[i] += frames[i].power[band];
  }
  return sums;
}

export const peakOf = (series: Series) => series.reduce((peak, value) => Math.max(peak, value), 0);

/** 60 dB under the peak, so that dither, rounding and true silence are all alike. */
export const FLOOR = 1e-6;

/** In bels above the floor, of the mean band. `peak` is the loudest frame's power, so gain drops out. */
export function levelIn(frames: SpectrumFrame[], range: LevelRange, peak: number): Series {
  const levels = powerIn(frames, range);
  const floor = FLOOR * peak * (range[1] - range[0]);
  for (let i = 0; i < levels.length; i++) levels[i] = Math.log10(1 + levels[i] / floor);
  return levels;
}

/** The cosine transform across the bands: the first series is loudness, and later ones ever finer shape. */
export function cepstrum(levels: Series[]): Series[] {
  return levels.map((_, order) => {
    const sums = new Float64Array(levels[0].length);
    levels.forEach((level, band) => {
      const weight = Math.cos((Math.PI * order * (band + 0.5)) / levels.length) / levels.length;
      for (let i = 0; i < sums.length; i++) sums[i] += weight * level[i];
    });
    return sums;
  });
}
