import type { Features } from '../features/kinds';
import type { Links } from '../graph/index';
import type { Sense } from './feature-config';
import type { Space } from './space';

/** The vectors of one sense, in their space, and the links between them. */
export interface SnapshotLayer {
  sense: Sense;
  space: Space;
  /** How many of the vectors are each file's. */
  counts: Int32Array;
  vectors: Float32Array;
  links: Links;
}

/** The slow part of a graph, as finished arrays. */
export interface Snapshot {
  files: string[];
  contents: string[];
  /** Of the senses that some item has. */
  layers: SnapshotLayer[];
  /** How many items have come, gone or changed since the spaces were fitted. */
  mended: number;
}

export interface ItemFeatures {
  file: string;
  content: string;
  description: Features;
}

/** The share of the items, or of the captions, that may change before they are analysed again. */
export const DRIFT = 0.1;

/** Beyond this many items an analysis takes too long to repeat for every change, even on the command line. */
export const LARGE = 20_000;
