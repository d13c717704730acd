import { readFile } from 'node:fs/promises';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import type { Extractor } from '../extractor';
import { drawPage } from './page';
import { proseOf } from './prose';
import { topicOf } from './topic';

const proseAt = async (path: string) => proseOf(legacyHookDecode(await readFile(path)));

/** Markdown and plain text. The front matter's tags are no part of a description. */
export const textExtractor: Extractor = {
  async describe(path) {
    const topic = topicOf(await proseAt(path));
    return topic ? { topic } : {};
  },

  thumbnail: async (path, size) => drawPage(await proseAt(path), size),
};
