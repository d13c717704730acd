import type { SpectrumFrame } from './spectrogram';

/** One number for each frame. */
export type Series = Float64Array;

/** The mean of a·b, under weights that sum to 1. */
export function meanProduct(a: Series, b: Series, weights: Series): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i] * weights[i];
  return sum;
}

/** At each frame, the mean of the next `span` frames minus that of the `span` before. The ends are repeated. */
export function change(series: Series, span: number): Series {
  const last = series.length - 1;
  const changes = new Float64Array(series.length);
  let difference = 0;
  for (let i = 0; i < span; i++) difference += series[Math.min(i, last)] - series[0];
  for (let i = 0; i <= last; i++) {
    changes[i] = difference / span;
    difference += series[Math.min(i + span, last)] - 2 * series[i] + series[Math.max(i - span, 0)];
  }
  return changes;
}

export const pairsOf = <Value>(values: Value[]): [Value, Value][] =>
  values.flatMap((first, i) => values.slice(i + 1).map((second): [Value, Value] => [first, second]));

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
