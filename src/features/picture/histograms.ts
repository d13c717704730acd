import { inner, type Plane, type Planes, positions, sideOf } from './planes';

/** Any number into 0..1, finest within `scale` of zero, where most values lie. */
const squash = (value: number, scale: number): number => 0.5 + (0.55 * value) / (Math.abs(value) + scale);

export function hueHistogram({ red, green, blue }: Planes): Float32Array {
  const [hue, saturation, value] = Array.from({ length: 3 }, () => new Float32Array(red.length));
  for (let pixel = 0; pixel < red.length; pixel++) {
    const r = red[pixel];
    const g = green[pixel];
    const b = blue[pixel];
    const most = Math.max(r, g, b);
    const range = most - Math.min(r, g, b);
    value[pixel] = most;
    if (range === 0) continue;
    saturation[pixel] = range / (most + 0.02);
    hue[pixel] = (most === r ? (g - b) / range : most === g ? 2 + (b - r) / range : 4 + (r - g) / range) / 6;
  }
  return softHistogram([
    { values: saturation, bins: 4 },
    { values: value, bins: 4 },
    { values: hue, bins: 12, cyclic: true },
  ]);
}

/** How colour changes from each pixel to the next, across and down, going from the darker to the lighter. */
export function colourStepHistogram({ lightness, greenRed, blueYellow }: Planes): Float32Array {
  const side = sideOf(lightness);
  const count = 2 * (lightness.length - side);
  const [lighter, redder, yellower] = Array.from({ length: 3 }, () => new Float32Array(count));
  for (let step = 0; step < count; step++) {
    const from = step >> 1;
    const to = from + (step & 1 ? side : 1);
    const sign = lightness[to] > lightness[from] ? 1 : -1;
    lighter[step] = 2 * squash(sign * (lightness[to] - lightness[from]), 0.06) - 1;
    redder[step] = squash(sign * (greenRed[to] - greenRed[from]), 0.02);
    yellower[step] = squash(sign * (blueYellow[to] - blueYellow[from]), 0.02);
  }
  return softHistogram([
    { values: lighter, bins: 3 },
    { values: redder, bins: 7 },
    { values: yellower, bins: 7 },
  ]);
}

interface EdgeGrid {
  columns: number;
  rows: number;
  directions: number;
  /** Whether dark to light differs from light to dark. */
  signed: boolean;
}

/** Histograms of oriented gradients (Dalal and Triggs, 2005) over a grid: the picture's shapes and layout. */
export function edgeHistogram(plane: Plane, { columns, rows, directions, signed }: EdgeGrid): Float32Array {
  const side = sideOf(plane);
  const period = signed ? 2 * Math.PI : Math.PI;
  const direction = new Float32Array(plane.length);
  const strength = new Float32Array(plane.length);
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) {
      const at = inner(x, y, side);
      const dx = plane[at + 1] - plane[at - 1];
      const dy = plane[at + side] - plane[at - side];
      direction[y * side + x] = Math.atan2(dy, dx) / period;
      strength[y * side + x] = Math.sqrt(Math.sqrt(dx * dx + dy * dy));
    }
  }
  const { across, down } = positions(side);
  return softHistogram(
    [
      { values: down, bins: rows },
      { values: across, bins: columns },
      { values: direction, bins: directions, cyclic: true },
    ],
    strength,
  );
}

const UNIFORM_PATTERNS = 58;

/** A bin for each ring of eight bits that changes at most twice, and one more for all the others. */
const BIN_OF_PATTERN = new Uint8Array(256);
for (let pattern = 0, next = 0; pattern < 256; pattern++) {
  const turned = (pattern >> 1) | ((pattern & 1) << 7);
  const changes = (pattern ^ turned).toString(2).replaceAll('0', '').length;
  BIN_OF_PATTERN[pattern] = changes <= 2 ? next++ : UNIFORM_PATTERNS;
}

/**
 * Uniform local binary patterns (Ojala, Pietikäinen and Mäenpää, 2002): which neighbours exceed a pixel
 * by more than `noise`.
 */
export function patternHistogram(plane: Plane, noise: number): Float32Array {
  const side = sideOf(plane);
  const ring = Int32Array.of(-side - 1, -side, -side + 1, 1, side + 1, side, side - 1, -1);
  const counts = new Float32Array(UNIFORM_PATTERNS + 1);
  for (let y = 1; y < side - 1; y++) {
    for (let at = y * side + 1; at < (y + 1) * side - 1; at++) {
      const level = plane[at] + noise;
      let pattern = 0;
      for (let bit = 0; bit < 8; bit++) pattern |= Number(plane[at + ring[bit]] > level) << bit;
      counts[BIN_OF_PATTERN[pattern]]++;
    }
  }
  return counts;
}

interface Axis {
  /** One value a sample. The bins share 0..1 equally, and the outer ones take what lies beyond. */
  values: Float32Array;
  bins: number;
}

/**
 * A joint histogram in which each sample is shared among its eight nearest bins, so that a slight change
 * of colour or place is a slight change of counts. Only the last axis can be cyclic, as angles are.
 */
export function softHistogram(
  [first, second, third]: [Axis, Axis, Axis & { cyclic?: boolean }],
  weights?: Float32Array,
): Float32Array {
  const row = third.bins;
  const slab = second.bins * row;
  const counts = new Float32Array(first.bins * slab);
  for (let sample = 0; sample < first.values.length; sample++) {
    const a = place(first.values[sample], first.bins);
    const b = place(second.values[sample], second.bins);
    const c = third.cyclic ? (third.values[sample] + 1) * row : place(third.values[sample], row);
    const corner = (a | 0) * slab + (b | 0) * row;
    const low = corner + ((c | 0) % row);
    const high = corner + (((c | 0) + 1) % row);
    const pastA = a - (a | 0);
    const pastB = b - (b | 0);
    const pastC = c - (c | 0);
    const weight = weights ? weights[sample] : 1;
    for (let stepA = 0; stepA < 2; stepA++) {
      const share = weight * (stepA ? pastA : 1 - pastA);
      const offset = stepA * slab;
      counts[low + offset] += share * (1 - pastB) * (1 - pastC);
      counts[high + offset] += share * (1 - pastB) * pastC;
      counts[low + offset + row] += share * pastB * (1 - pastC);
      counts[high + offset + row] += share * pastB * pastC;
    }
  }
  return counts;
}

/** In bins from the first bin's centre, and short of the last one's so that a next bin exists. */
function place(value: number, bins: number): number {
  const position = value * bins - 0.5;
  return position < 0 ? 0 : position < bins - 1 ? position : bins - 1 - 1e-9;
}
