import { type Plane, sideOf } from './planes';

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
