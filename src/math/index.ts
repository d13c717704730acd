export { EUCLIDEAN, farthestFirst, kMeans, nearestCentre, SPHERICAL } from './k-means';
export { leadingAxes } from './pca';
export { kernelOf, type RidgeSettings, ridgeSolver } from './ridge';
export { mean, seededRandom, shuffled, spread, spreadInOrder, sum, sumOfSquares } from './statistics';
export { diverseTop, TopK } from './top-k';
export { cosinesAmong, UnitVectors } from './unit-vectors';
export {
  addScaled,
  addWeighted,
  dot,
  dotEach,
  meanDirection,
  normalise,
  products,
  scaledBytes,
} from './vectors';
