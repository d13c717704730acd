// The worker thread imports this file, so it must not load sharp.

export type FeatureKind = 'offline' | 'paper';

export interface Description {
  /** One vector for the whole picture, to be centred on the collection's mean and compared by cosine. */
  picture?: Float32Array;
  /** One vector a region, flat, to be standardised over the collection and compared by distance. */
  regions?: Float32Array;
  /** Each region's left, top, width and height, as shares of the upright picture. */
  boxes?: Float32Array;
}

interface FeatureShape {
  /** Part of the cache key: raise it whenever a picture would get other numbers. */
  version: number;
  pictureDimensions: number;
  regionDimensions: number;
}

export const FEATURES: Record<FeatureKind, FeatureShape> = {
  offline: { version: 2, pictureDimensions: 1219, regionDimensions: 0 },
  paper: { version: 2, pictureDimensions: 0, regionDimensions: 30 },
};

export const PICTURE_EXTENSIONS: ReadonlySet<string> = new Set(
  ['jpg', 'jpeg', 'jpe', 'jfif', 'png', 'webp', 'gif', 'tif', 'tiff', 'avif'].map((name) => `.${name}`),
);
