// The worker thread imports this file, so it must not load sharp.

export type FeatureKind = 'model' | 'offline' | 'paper';

/**
 * One vector for each sense that applies, always of the same length, to be centred on the collection's mean
 * and compared by cosine. A sense means the same in every medium, so that photos teach clips and clips sounds.
 */
export interface Percept {
  /** Of a picture, or of a clip's key frames. */
  picture?: Float32Array;
  motion?: Float32Array;
  sound?: Float32Array;
  /** What a document is about. */
  topic?: Float32Array;
}

export interface Description extends Percept {
  /** The length of a sound or clip. */
  seconds?: number;
  /** Stretches of a sound or clip, in order and in seconds, each described as the whole is. */
  moments?: (Percept & { start: number; end: number })[];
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

/** The file needs ffmpeg, which is not there: no fault of the file. */
export class NoFfmpeg extends Error {
  override name = 'NoFfmpeg';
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

export const SOUND_EXTENSIONS = extensions('wav wave mp3 flac ogg oga opus m4a aac aif aiff');
export const CLIP_EXTENSIONS = extensions('mp4 m4v webm mov mkv avi');
export const DOCUMENT_EXTENSIONS = extensions('md markdown mdx txt');

export const MEDIA_EXTENSIONS: ReadonlySet<string> = new Set([
  ...PICTURE_EXTENSIONS,
  ...SOUND_EXTENSIONS,
  ...CLIP_EXTENSIONS,
]);

export type Medium = 'picture' | 'sound' | 'clip' | 'document';

/** Of an item, by its name. */
export function mediumOf(file: string): Medium {
  const extension = file.slice(file.lastIndexOf('.')).toLowerCase();
  if (SOUND_EXTENSIONS.has(extension)) return 'sound';
  if (CLIP_EXTENSIONS.has(extension)) return 'clip';
  return DOCUMENT_EXTENSIONS.has(extension) ? 'document' : 'picture';
}
