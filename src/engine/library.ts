/** What the package and the extension export: see docs/reference/library.md. */
export type {
  Attribute,
  CustomAttribute,
  Node,
  Seeds,
  TokenAttribute,
  VectorAttribute,
  Walk,
  WalkOptions,
} from '../graph/index';
export { MixedMediaGraph } from '../graph/index';
export type * from '../protocol/across';
export type * from '../protocol/audit';
export type { CallOptions, CallProgress } from '../protocol/calls';
export type * from '../protocol/editing';
export type * from '../protocol/engine';
export type * from '../protocol/guidance';
export type * from '../protocol/history';
export type * from '../protocol/media';
export type { GpuStatus } from '../protocol/models';
export type * from '../protocol/reasons';
export type * from '../protocol/records';
export type * from '../protocol/search';
export type * from '../protocol/sentences';
export type * from '../protocol/vocabulary';
export type * from '../protocol/workbench';
export { goesWith } from './goes-with';
export { openEngine } from './index';
export { startEngine } from './process/thread';
export { openRecords } from './records/index';
