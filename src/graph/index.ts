export type {
  Attribute,
  CustomAttribute,
  Links,
  Node,
  TokenAttribute,
  VectorAttribute,
} from './attributes';
export { DEFAULT_EPSILON } from './forward-push';
export { addScaled, dot, normalise } from './kernels';
export { leadingAxes } from './leading-axes';
export { MixedMediaGraph } from './mixed-media-graph';
export { products } from './products';
export { exactSolve, powerIteration } from './reference-solvers';
export { kernelOf, type RidgeSettings, ridgeSolver } from './ridge';
export { TopK } from './top-k';
export type { Seeds, Walk, WalkOptions } from './walk';
