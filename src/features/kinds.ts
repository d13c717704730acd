// The worker thread imports this file, so it must not load sharp.

export type FeatureKind = 'model' | 'offline' | 'paper';

export interface Description {
  /** One vector for the whole picture, to be centred on the collection's mean and compared by cosine. */
  picture?: Float32Array;
  /**
   * One row for each box, flat. Floats are to be standardised over the collection and compared by distance;
   * the model's bytes are compared by cosine.
   */
  regions?: Float32Array | Int8Array;
  /** Each region's left, top, width and height, as shares of the upright picture. */
  boxes?: Float32Array;
}

/** Part of the cache key: raise one whenever a picture would get other numbers. */
export const FEATURE_VERSIONS: Record<FeatureKind, number> = { model: 3, offline: 3, paper: 2 };

/** The model cannot be loaded or run: no fault of the picture. */
export class ModelError extends Error {
  override name = 'ModelError';
}

const extensions = (names: string): ReadonlySet<string> =>
  new Set(names.split(' ').map((name) => `.${name}`));

export const RAW_EXTENSIONS = extensions(
  '3fr arw cr2 cr3 crw dcr dng erf fff iiq kdc mef mos mrw nef nrw orf pef raf rw2 rwl sr2 srf srw x3f',
);

export const HEIC_EXTENSIONS = extensions('heic heif hif');

export const PICTURE_EXTENSIONS: ReadonlySet<string> = new Set([
  ...extensions('jpg jpeg jpe jfif png webp gif tif tiff avif bmp svg'),
  ...HEIC_EXTENSIONS,
  ...RAW_EXTENSIONS,
]);
