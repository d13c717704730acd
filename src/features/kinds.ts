// The worker thread imports this file, so it must not load sharp.

import type { Size } from './decode/index';

/**
 * One vector for each sense that applies, always of the same length, to be centred on the collection's mean
 * and compared by cosine. A sense means the same in every medium, so that photos teach clips and clips sounds.
 */
export interface FeatureVectors {
  /** Of a picture, or of a clip's key frames. */
  picture?: Float32Array;
  motion?: Float32Array;
  sound?: Float32Array;
  /** What a document is about. */
  topic?: Float32Array;
}

export interface Features extends FeatureVectors {
  /** The length of a sound or clip. */
  seconds?: number;
  /** Stretches of a sound or clip, in order and in seconds, each described as the whole is. */
  moments?: (FeatureVectors & { start: number; end: number })[];
  /**
   * One row for each box, flat. Floats are to be standardised over the collection and compared by distance;
   * the model's bytes are compared by cosine.
   */
  regions?: Float32Array | Int8Array;
  /** Each region's left, top, width and height, as shares of the upright picture. */
  boxes?: Float32Array;
}

/** A picture that is decoded only at the size that a model asks for. */
export interface DecodablePicture {
  size: Size;
  /** A drawing that is sharp at any size. */
  scalable?: boolean;
  /** RGB bytes, stretched to that size. */
  pixels(size: Size): Promise<Uint8Array>;
}

/** Parts of the cache keys: raise one whenever a file would get other numbers. Each model has a key of its own. */
export const FEATURE_VERSIONS = { offline: 3, paper: 2, imported: 1, motion: 1, sound: 1, topic: 1 };

/** The model is damaged or cannot be loaded, which is no fault of the picture. */
export class ModelError extends Error {
  override name = 'ModelError';
}

/** The file needs ffmpeg, which is not there: no fault of the file. */
export class NoFfmpeg extends Error {
  override name = 'NoFfmpeg';
}
