import { keysOf } from './words';

/** A captioned picture near the one to describe. */
export interface CaptionedNeighbour {
  file: string;
  sentences: string[];
  /** Its learned link, which may be negative. */
  weight: number;
  cosine: number;
}

/** A neighbour's sentence, or one spliced from several. */
export interface SentenceDraft {
  text: string;
  keys: string[];
  sources: { neighbour: CaptionedNeighbour; text: string }[];
}

/** Bounds the time. On Flickr8k, this is the 70 or so strongest links. */
const MOST_WORDS = 4000;
const MOST_WORDS_EACH = 400;

/** Each neighbour's sentences, the strongest links first. */
export function draftsOf(neighbours: CaptionedNeighbour[]): Map<CaptionedNeighbour, SentenceDraft[]> {
  const drafts = new Map<CaptionedNeighbour, SentenceDraft[]>();
  let total = 0;
  for (const neighbour of neighbours.toSorted((a, b) => Math.abs(b.weight) - Math.abs(a.weight))) {
    const own: SentenceDraft[] = [];
    let words = 0;
    for (const text of neighbour.sentences) {
      const keys = keysOf(text);
      words += keys.length;
      if (words > MOST_WORDS_EACH) break;
      if (keys.length > 0) own.push({ text, keys, sources: [{ neighbour, text }] });
      total += keys.length;
    }
    if (own.length > 0) drafts.set(neighbour, own);
    if (total > MOST_WORDS) break;
  }
  return drafts;
}
