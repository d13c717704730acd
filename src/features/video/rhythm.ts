import type { FrameMotion } from './steps';
import { MotionHistogram } from './tally';

/** In steps. A movement that repeats is like itself after its period, and unlike itself after half of it. */
const LAGS = [1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 18, 22];
const CELLS = 4;
/** The squared length of a field below which nothing is moving. */
const FAINT = 1e-4;

/** The autocorrelation of a coarse field of velocities, at each lag. */
export function rhythmOf(steps: FrameMotion[]): number[] {
  const fields = steps.map(fieldOf);
  const agreement = (lag: number) => {
    let sum = 0;
    for (let i = lag; i < fields.length; i++) {
      for (let cell = 0; cell < fields[i].length; cell++) sum += fields[i][cell] * fields[i - lag][cell];
    }
    // A lag that few pairs span is drawn towards 0.
    return sum / Math.max(fields.length - lag, fields.length / 2, 1);
  };
  const energy = agreement(0) + FAINT;
  return LAGS.map((lag) => agreement(lag) / energy / Math.sqrt(LAGS.length));
}

function fieldOf({ movements }: FrameMotion): number[] {
  const [across, along] = [new MotionHistogram(CELLS, CELLS), new MotionHistogram(CELLS, CELLS)];
  for (const { x, y, right, down, weight } of movements) {
    across.add(x, y, weight * right);
    along.add(x, y, weight * down);
  }
  // Roots keep one violent step from drowning the rest.
  return [...across.weights(), ...along.weights()].map((sum) => Math.sign(sum) * Math.sqrt(Math.abs(sum)));
}
