/** In seconds. */
export interface SampleRange {
  start: number;
  end: number;
}

/** Mono samples from −1 to 1, and the time of the first. */
export interface SoundSamples {
  start: number;
  rate: number;
  samples: Float32Array;
}

export interface Recording {
  seconds: number;
  excerpts: SoundSamples[];
}

/** The most that is decoded of any file, in seconds. */
export const BUDGET = 120;
const EXCERPTS = 24;

function equalStretches(seconds: number, count: number): SampleRange[] {
  const at = (index: number) => (index === count ? seconds : (seconds * index) / count);
  return Array.from({ length: count }, (_, index) => ({ start: at(index), end: at(index + 1) }));
}

/** What to decode: all of a short sound, and of a long one the middle of each of its equal parts. */
export function stretchesToRead(seconds: number): SampleRange[] {
  if (seconds <= BUDGET) return [{ start: 0, end: seconds }];
  const margin = (seconds - BUDGET) / EXCERPTS / 2;
  return equalStretches(seconds, EXCERPTS).map(({ start, end }) => ({
    start: start + margin,
    end: end - margin,
  }));
}
