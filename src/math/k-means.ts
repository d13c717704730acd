import { dot, meanDirection, products } from './vectors';

/** How k-means finds the centre of a cluster, and the index of the nearest centre for each point. */
interface ClusterMetric<Centre> {
  centreOf(members: Float32Array[]): Centre;
  assign(points: Float32Array[], centres: Centre[]): number[];
}

export const EUCLIDEAN: ClusterMetric<Float64Array> = {
  centreOf(members) {
    const sums = new Float64Array(members[0].length);
    for (const member of members) for (let axis = 0; axis < sums.length; axis++) sums[axis] += member[axis];
    return sums.map((sum) => sum / members.length);
  },
  assign: (points, centres) => points.map((point) => nearestCentre(point, centres)),
};

/** Spherical k-means compares unit vectors by cosine. */
export const SPHERICAL: ClusterMetric<Float32Array> = {
  centreOf: meanDirection,
  assign: (points, centres) => products(points, centres).map((row) => row.indexOf(Math.max(...row))),
};

/** Lloyd's algorithm, from a first label for each point. Returns the indices of each cluster that is not empty. */
export function kMeans<Centre>(
  points: Float32Array[],
  labels: number[],
  rounds: number,
  metric: ClusterMetric<Centre>,
): number[][] {
  const clusters: number[][] = [];
  for (let point = 0; point < labels.length; point++) {
    clusters[labels[point]] ??= [];
    clusters[labels[point]].push(point);
  }
  if (rounds === 0) return clusters.filter(Boolean);
  const centres = clusters.filter(Boolean).map((members) => metric.centreOf(members.map((at) => points[at])));
  return kMeans(points, metric.assign(points, centres), rounds - 1, metric);
}

/** The index of the nearest centre by squared distance, in which each axis may have a weight. */
export function nearestCentre(
  point: Float32Array,
  centres: (Float32Array | Float64Array)[],
  weights?: Float32Array,
): number {
  let nearest = 0;
  let least = Infinity;
  for (let index = 0; index < centres.length; index++) {
    const centre = centres[index];
    let distance = 0;
    for (let axis = 0; axis < centre.length && distance < least; axis++) {
      const difference = point[axis] - centre[axis];
      distance += (weights ? weights[axis] * difference : difference) * difference;
    }
    if (distance < least) {
      least = distance;
      nearest = index;
    }
  }
  return nearest;
}

/**
 * First labels for unit vectors, by farthest-first traversal (Gonzalez, 1985): each seed is the point least like
 * the seeds before it. It stops at `count` seeds, or once every point has a cosine above `enough` to one.
 */
export function farthestFirst(points: Float32Array[], count: number, first = 0, enough = Infinity): number[] {
  const labels = points.map(() => 0);
  const cosines = points.map(() => -Infinity);
  for (let label = 0, seed = first; label < count && cosines[seed] <= enough; label++) {
    points.forEach((point, index) => {
      const cosine = dot(points[seed], point);
      if (cosine > cosines[index]) [cosines[index], labels[index]] = [cosine, label];
    });
    seed = cosines.indexOf(Math.min(...cosines));
  }
  return labels;
}
