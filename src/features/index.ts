import type { Extractor } from './extractor';
import { type Medium, mediumOf } from './kinds';
import { pictureExtractor } from './picture-extractor';

export { thumbnail } from './decode';
export type { Description } from './kinds';
export { describePicture } from './picture-extractor';

/** A medium's libraries are loaded with its first file. */
const EXTRACTORS: Partial<Record<Medium, () => Promise<Extractor>>> = {
  picture: async () => pictureExtractor,
  sound: async () => (await import('./sound/index')).soundExtractor,
  document: async () => (await import('./text/index')).textExtractor,
};

export function extractorFor(path: string): Promise<Extractor> {
  return EXTRACTORS[mediumOf(path)]?.() ?? Promise.reject(new Error('Files of this kind cannot be read'));
}
