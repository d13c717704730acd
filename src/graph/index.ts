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
export type { Seeds, Walk, WalkOptions } from './walk';
