import { addScaled, dot, normalise, products } from '../../graph/index';

const K_MEANS_STEPS = 8;
/** Centres are fitted to at most this many vectors, which bounds the work on a long log. */
const MOST_FITTED = 2000;

/** The mean of at least one vector, scaled to unit length like the items. */
export function queryPoint(vectors: Float32Array[]): Float32Array {
  const sum = new Float32Array(vectors[0].length);
  for (const vector of vectors) addScaled(sum, vector, 1);
  return normalise(sum);
}

/** At most `count` entries, evenly spaced. */
export function spaced<Entry>(entries: Entry[], count: number): Entry[] {
  if (entries.length <= count) return entries;
  return Array.from({ length: count }, (_, index) => entries[Math.floor((index * entries.length) / count)]);
}

/** For each vector, the index of its nearest centre. */
export function nearestCentres(vectors: Float32Array[], centres: Float32Array[]): number[] {
  return products(vectors, centres).map((row) => row.indexOf(row.reduce((a, b) => Math.max(a, b))));
}

/** The centres of up to √n clusters of n unit vectors, by spherical k-means. */
export function clusterCentres(vectors: Float32Array[]): Float32Array[] {
  const fitted = spaced(vectors, MOST_FITTED);
  let centres = farthestFirst(fitted, Math.round(Math.sqrt(vectors.length)));
  for (let step = 0; step < K_MEANS_STEPS; step++) {
    const members = centres.map((): Float32Array[] => []);
    for (const [index, label] of nearestCentres(fitted, centres).entries())
      members[label].push(fitted[index]);
    centres = members.filter((cluster) => cluster.length > 0).map(queryPoint);
  }
  return centres;
}

/** Starting centres that need no random numbers: each is the vector farthest from those before it. */
function farthestFirst(vectors: Float32Array[], count: number): Float32Array[] {
  const chosen: Float32Array[] = [];
  let closeness = vectors.map(() => -Infinity);
  while (chosen.length < count) {
    const next = vectors[closeness.indexOf(Math.min(...closeness))];
    chosen.push(next);
    closeness = closeness.map((best, index) => Math.max(best, dot(next, vectors[index])));
  }
  return chosen;
}
