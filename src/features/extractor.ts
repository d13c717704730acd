import type { DecodablePicture, Features } from './kinds';

/** What an extractor may use. */
export interface Tools {
  /** Whether a picture, or a clip's middle frame, is described by its regions alone. */
  regional?: boolean;
  /** Runs the picture model, where the features are a model's. */
  embed?(picture: DecodablePicture): Promise<Features>;
  /** That of documents with no byte order mark. UTF-8 if absent. */
  encoding?: string;
  /** The path of the user's ffmpeg; the one on the PATH if absent. */
  ffmpeg?: string;
}

/** All that a medium costs. Paths are absolute. Each method rejects with a message fit to show to the user. */
export interface Extractor {
  /** `bytes` is the whole file, or a RAW file's preview, if it has been read already. */
  describe(path: string, tools: Tools, bytes?: Uint8Array): Promise<Features>;
  /** WebP, or for a document SVG, at most `size` pixels a side. */
  thumbnail(path: string, size: number, tools: Tools): Promise<Uint8Array>;
  /** A WAV file of at most `seconds`, and how long it came out. Absent where there is no sound. */
  listen?(
    path: string,
    start: number,
    seconds: number,
    tools: Tools,
  ): Promise<{ wav: Uint8Array; seconds: number } | undefined>;
  /** WebP of the frame at a time in seconds. */
  frame?(path: string, at: number, size: number, tools: Tools): Promise<Uint8Array>;
}
