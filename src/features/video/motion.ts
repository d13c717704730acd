import { mean } from '../../math/statistics';
import { type FrameMotion, frameMotionsOf, type Movement } from './frame-motion';
import type { VideoFrame } from './frames';

/** A 2D histogram with bilinear binning, so that a small shift changes the counts little. */
class MotionHistogram {
  private readonly cells: Float32Array;

  constructor(
    private readonly columns: number,
    private readonly rows: number,
  ) {
    this.cells = new Float32Array(columns * rows);
  }

  /** `x` and `y` are in 0..1, and are held to it. */
  add(x: number, y: number, weight: number): void {
    const { cells, columns, rows } = this;
    const across = Math.min(Math.max(x * columns - 0.5, 0), columns - 1);
    const down = Math.min(Math.max(y * rows - 0.5, 0), rows - 1);
    const right = across - (across | 0);
    const below = down - (down | 0);
    const at = (down | 0) * columns + (across | 0);
    cells[at] += weight * (1 - right) * (1 - below);
    if (right > 0) cells[at + 1] += weight * right * (1 - below);
    if (below > 0) cells[at + columns] += weight * (1 - right) * below;
    if (right > 0 && below > 0) cells[at + columns + 1] += weight * right * below;
  }

  weights(): number[] {
    return [...this.cells];
  }

  /** The root of each cell's share of a total. */
  roots(total: number): number[] {
    return this.weights().map((weight) => Math.sqrt(weight / total));
  }

  /** The roots as sums and unsigned differences of left and right, which a mirror leaves as they are. */
  folded(total: number): number[] {
    const { columns } = this;
    return this.roots(total).map((root, at, roots) => {
      const column = at % columns;
      const twin = roots[at + columns - 1 - 2 * column];
      return (column < columns / 2 ? root + twin : Math.abs(root - twin)) * Math.SQRT1_2;
    });
  }
}

/** In steps. A movement that repeats is like itself after its period, and unlike itself after half of it. */
const LAGS = [1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 18, 22];
const CELLS = 4;
/** The squared length of a field below which nothing is moving. */
const STILL_ENERGY = 1e-4;

/** The autocorrelation of a coarse field of velocities, at each lag. */
function rhythmOf(steps: FrameMotion[]): number[] {
  const fields = steps.map(fieldOf);
  const agreement = (lag: number) => {
    let sum = 0;
    for (let i = lag; i < fields.length; i++) {
      for (let cell = 0; cell < fields[i].length; cell++) sum += fields[i][cell] * fields[i - lag][cell];
    }
    // A lag that few pairs span is drawn towards 0.
    return sum / Math.max(fields.length - lag, fields.length / 2, 1);
  };
  const energy = agreement(0) + STILL_ENERGY;
  return LAGS.map((lag) => agreement(lag) / energy / Math.sqrt(LAGS.length));
}

function fieldOf({ movements }: FrameMotion): number[] {
  const [across, along] = [new MotionHistogram(CELLS, CELLS), new MotionHistogram(CELLS, CELLS)];
  for (const { x, y, right, down, weight } of movements) {
    across.add(x, y, weight * right);
    along.add(x, y, weight * down);
  }
  // Square roots keep one large movement from dominating the rest.
  return [...across.weights(), ...along.weights()].map((sum) => Math.sign(sum) * Math.sqrt(Math.abs(sum)));
}

/** The share of the frame below which movement fades into stillness. */
const FAINT = 5e-4;
/** Sides a second. */
const SLOW = 0.02;
const FAST = 2;

/**
 * How things and the camera move, in blocks of about unit length. A mirror changes only the sign of the camera's
 * pan and of the drift, which are kept so that "left" and "right" can be learned.
 */
export function motionVector(frames: VideoFrame[]): Float32Array {
  const steps = frameMotionsOf(frames);
  const movements = steps.flatMap((step) => step.movements);
  const total = weightOf(movements) + FAINT * Math.max(steps.length, 1);
  const blocks: [number, number[]][] = [
    [0.7, places(movements, total)],
    [1, shape(movements, total)],
    [1, velocities(movements, total)],
    [0.7, rhythmOf(steps)],
    [0.5, amounts(steps)],
    [0.7, cameraMotion(steps)],
    [0.3, drift(movements, total)],
  ];
  return Float32Array.from(blocks.flatMap(([weight, values]) => values.map((value) => weight * value)));
}

const weightOf = (movements: Movement[]) => movements.reduce((sum, { weight }) => sum + weight, 0);
const speedOf = ({ right, down }: { right: number; down: number }) => Math.sqrt(right * right + down * down);
/** From 0 at `low` to 1 at `high`. */
const logScale = (value: number, low: number, high: number) => Math.log(value / low) / Math.log(high / low);

function meanOf(movements: Movement[], total: number, value: (movement: Movement) => number): number {
  return movements.reduce((sum, movement) => sum + movement.weight * value(movement), 0) / total;
}

function places(movements: Movement[], total: number): number[] {
  const histogram = new MotionHistogram(6, 6);
  for (const { x, y, weight } of movements) histogram.add(x, y, weight);
  return histogram.folded(total);
}

/** Sideways and upright movement about its own centre and at its own scale, wherever in the frame that is. */
function shape(movements: Movement[], total: number): number[] {
  const weighted = meanOf.bind(undefined, movements, weightOf(movements) || 1);
  const [centreX, centreY] = [weighted(({ x }) => x), weighted(({ y }) => y)];
  const span = 3.5 * Math.sqrt(weighted(({ x, y }) => (x - centreX) ** 2 + (y - centreY) ** 2)) + 0.01;
  const [sideways, upright] = [new MotionHistogram(6, 6), new MotionHistogram(6, 6)];
  for (const { x, y, right, down, weight } of movements) {
    const share = (right * right + 1e-9) / (right * right + down * down + 2e-9);
    const across = 0.5 + (x - centreX) / span;
    const along = 0.5 + (y - centreY) / span;
    sideways.add(across, along, weight * share);
    upright.add(across, along, weight * (1 - share));
  }
  return [...sideways.folded(total), ...upright.folded(total)];
}

/** Speed, by direction from straight up to straight down. */
function velocities(movements: Movement[], total: number): number[] {
  const histogram = new MotionHistogram(6, 5);
  for (const movement of movements) {
    const direction = Math.atan2(Math.abs(movement.right), -movement.down) / Math.PI;
    histogram.add(logScale(speedOf(movement), SLOW, FAST), direction, movement.weight);
  }
  return histogram.roots(total);
}

/** How much of the frame moves, for how much of the time. */
function amounts(steps: FrameMotion[]): number[] {
  const histogram = new MotionHistogram(6, 1);
  for (const { movements } of steps) histogram.add(logScale(weightOf(movements), FAINT, 0.5), 0, 1);
  if (steps.length === 0) histogram.add(0, 0, 1);
  return histogram.roots(steps.length || 1);
}

/** Pan, tilt and zoom: how steady each is, and how much it shakes. */
function cameraMotion(steps: FrameMotion[]): number[] {
  const level = (speed: number) => Math.tanh(speed / (5 * SLOW));

  return (['right', 'down', 'zoom'] as const).flatMap((axis) => {
    const levels = steps.map(({ camera }) => level(camera[axis]));
    const steady = mean(levels);
    const shake = mean(levels.map(Math.abs)) - Math.abs(steady);
    return [Math.abs(steady), 0.4 * steady, shake];
  });
}

/** The mean direction of movement. */
function drift(movements: Movement[], total: number): number[] {
  return (['right', 'down'] as const).map((axis) =>
    meanOf(movements, total, (movement) => movement[axis] / (speedOf(movement) + SLOW)),
  );
}
