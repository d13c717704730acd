export { addScaled, dot, normalise } from './algebra/kernels';
export { leadingAxes } from './algebra/leading-axes';
export { products } from './algebra/products';
export { kernelOf, type RidgeSettings, ridgeSolver } from './algebra/ridge';
export type {
  Attribute,
  CustomAttribute,
  Links,
  Node,
  TokenAttribute,
  VectorAttribute,
} from './attributes';
export { DEFAULT_EPSILON } from './forward-push';
export { MixedMediaGraph } from './mixed-media-graph';
export { exactSolve, powerIteration } from './reference-solvers';
export { TopK } from './top-k';
export type { Seeds, Walk, WalkOptions } from './walk';
