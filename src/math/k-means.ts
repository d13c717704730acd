/** The members of each cluster. `points` has a row for each of the first `labels`, which are overwritten. */
export function kMeans(points: Float32Array, labels: Uint8Array, rounds: number): number[][] {
  const count = Math.max(...labels) + 1;
  for (let round = 0; round < rounds; round++) assign(points, centresOf(points, labels, count), labels);
  const clusters: number[][] = Array.from({ length: count }, () => []);
  for (let point = 0; point < labels.length; point++) clusters[labels[point]].push(point);
  return clusters.filter((members) => members.length > 0);
}

/** The mean point of each cluster that still has points. */
function centresOf(points: Float32Array, labels: Uint8Array, count: number): Float64Array[] {
  const width = points.length / labels.length;
  const sums = Array.from({ length: count }, () => new Float64Array(width));
  const sizes = new Uint32Array(count);
  for (let point = 0; point < labels.length; point++) {
    const sum = sums[labels[point]];
    sizes[labels[point]]++;
    for (let axis = 0; axis < width; axis++) sum[axis] += points[point * width + axis];
  }
  return sums.flatMap((sum, label) => (sizes[label] > 0 ? [sum.map((total) => total / sizes[label])] : []));
}

function assign(points: Float32Array, centres: Float64Array[], labels: Uint8Array): void {
  const width = centres[0].length;
  for (let point = 0; point < labels.length; point++) {
    let least = Number.POSITIVE_INFINITY;
    for (let label = 0; label < centres.length; label++) {
      const centre = centres[label];
      let distance = 0;
      for (let axis = 0; axis < width; axis++) {
        const difference = points[point * width + axis] - centre[axis];
        distance += difference * difference;
      }
      if (distance < least) {
        least = distance;
        labels[point] = label;
      }
    }
  }
}
