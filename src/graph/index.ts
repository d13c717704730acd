export type {
  Attribute,
  CustomAttribute,
  FirstTokens,
  Links,
  Node,
  TokenAttribute,
  VectorAttribute,
} from './attributes';
export { MixedMediaGraph } from './mixed-media-graph';
export {
  DEFAULT_EPSILON,
  type Seeds,
  type Walk,
  type WalkOptions,
  type WeightedLink,
  walkOnLinks,
} from './walk';
