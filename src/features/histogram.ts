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
