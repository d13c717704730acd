import { readFile } from 'node:fs/promises';
import { deu, eng, fra, ita, nld, por, rus, spa } from 'stopword';
import { decodeLoosely } from '../../captions/encoding';
import type { Extractor, Tools } from '../extractor';
import { proseOf } from './prose';
import { drawPage } from './thumbnail';

const DIMENSIONS = 1024;
/** Words that begin alike count as one, which is stemming for any language that inflects at the end. */
const STEM_LENGTH = 6;
/** Short words are common ones (Zipf), so length stands in for the rarity that one document cannot tell. */
const FULL_WEIGHT_FROM = 6;

const STOP_WORDS = new Set([eng, deu, fra, spa, ita, por, nld, rus].flat());
const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}';
/** A word or, in a script without spaces, each pair of characters. */
const TOKEN = new RegExp(`(?=([${UNSPACED}]{2})).|(?:(?![${UNSPACED}])[\\p{L}\\p{M}]){2,}`, 'gu');

/** FNV-1a, with its high bits folded into the low ones. */
function hashOf(token: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < token.length; at++) hash = Math.imul(hash ^ token.charCodeAt(at), 0x01000193);
  return hash ^ (hash >>> 15);
}

/** Sublinear word counts, hashed with signs (Weinberger and others, 2009), of unit length. Needs a word. */
function topicOf(prose: string): Float32Array | undefined {
  const stems = new Map<string, { count: number; weight: number }>();
  for (const [word, pair] of prose.toLowerCase().normalize().matchAll(TOKEN)) {
    if (STOP_WORDS.has(word) && !pair) continue;
    const stem = pair ?? word.slice(0, STEM_LENGTH);
    const known = stems.get(stem);
    if (known) known.count++;
    else stems.set(stem, { count: 1, weight: pair ? 1 : Math.min(1, word.length / FULL_WEIGHT_FROM) });
  }
  const topic = new Float32Array(DIMENSIONS);
  for (const [stem, { count, weight }] of stems) {
    const hash = hashOf(stem);
    topic[hash & (DIMENSIONS - 1)] += (hash < 0 ? -weight : weight) * (1 + Math.log(count));
  }
  const length = Math.hypot(...topic);
  return length > 0 ? topic.map((value) => value / length) : undefined;
}

const proseAt = async (path: string, { encoding }: Tools) =>
  proseOf(decodeLoosely(await readFile(path), encoding));

/** Markdown and plain text. The front matter's tags are no part of a description. */
export const textExtractor: Extractor = {
  async describe(path, tools) {
    const topic = topicOf(await proseAt(path, tools));
    return topic ? { topic } : {};
  },

  thumbnail: async (path, size, tools) => drawPage(await proseAt(path, tools), size),
};
