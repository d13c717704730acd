import { mediumOf } from '../protocol/file-kinds';
import type { Medium } from '../protocol/media';
import type { Extractor } from './extractor';
import { pictureExtractor } from './picture/index';

/** A medium's libraries are loaded with its first file. */
const EXTRACTORS: Record<Medium, () => Promise<Extractor>> = {
  picture: async () => pictureExtractor,
  sound: async () => (await import('./sound/index')).soundExtractor,
  clip: async () => (await import('./video/index')).clipExtractor,
  document: async () => (await import('./text/index')).textExtractor,
};

export const extractorFor = (path: string) => EXTRACTORS[mediumOf(path)]();
