/** Captions of the length that training sets have, for the large set. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom } from '../src/math/index';

const TAGS = 40;
/** So many of an item's tags are those of every crop of its source. The rest are its own. */
const SHARED_TAGS = 28;
const WORDS = 150;

/** Fills up each item's keywords to 40 by Zipf's law, over terms that are given with the commonest first. */
export function fortyTags(terms: string[], keywords: string[], source: number, number: number): string[] {
  const tags = new Set(keywords);
  const [ofSource, ofItem] = [seededRandom(2 * source + 1), seededRandom(2 * number + 2)];
  while (tags.size < TAGS) {
    const draw = tags.size < SHARED_TAGS ? ofSource() : ofItem();
    tags.add(terms[Math.floor(terms.length ** draw) - 1]);
  }
  return [...tags];
}

/** Writes 150 words that name an item's keywords. Each later sentence joins halves of two from Multi30k. */
export function proseWriter(data: string): (keywords: string[], number: number) => string {
  const sentences = readFileSync(join(data, 'multi30k', 'sentences.en.txt'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.toLowerCase().match(/\p{L}+/gu) ?? []);
  return (keywords, number) => {
    const random = seededRandom(number + 1);
    const any = () => sentences[Math.floor(random() * sentences.length)];
    const written = [['the', 'picture', 'shows', 'the', ...keywords.join(' and the ').split(' ')]];
    for (let words = written[0].length; words < WORDS; words += written[written.length - 1].length) {
      const [head, tail] = [any(), any()];
      written.push([...head.slice(0, (head.length + 1) >> 1), ...tail.slice(tail.length >> 1)]);
    }
    return written
      .map((words) => `${words.join(' ').replace(/^./, (first) => first.toUpperCase())}.`)
      .join(' ');
  };
}
