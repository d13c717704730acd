import { tally } from '../src/captions/grouping';
import { GRAM_SIZES, keysOf } from '../src/compose/picture/words';

const countGrams = (keys: string[], size: number) => tally(gramsOf(keys, size));

/** BLEU-4 over a whole set (Papineni and others, 2002), in lower case and without punctuation. */
export function bleu(answers: { text: string; references: string[] }[]): number {
  const matched = GRAM_SIZES.map(() => 0);
  const offered = GRAM_SIZES.map(() => 0);
  let expectedLength = 0;
  for (const { text, references } of answers) {
    const keys = keysOf(text);
    const truths = references.map(keysOf);
    const gap = (length: number) => Math.abs(length - keys.length);
    expectedLength += truths.map(({ length }) => length).sort((a, b) => gap(a) - gap(b) || a - b)[0];
    GRAM_SIZES.forEach((size, at) => {
      const allowed = truths.map((truth) => countGrams(truth, size));
      for (const [gram, count] of countGrams(keys, size)) {
        offered[at] += count;
        matched[at] += Math.min(count, Math.max(...allowed.map((counts) => counts.get(gram) ?? 0)));
      }
    });
  }
  if (matched.includes(0)) return 0;
  const precision = matched.reduce((sum, count, at) => sum + Math.log(count / offered[at]), 0);
  return Math.exp(precision / GRAM_SIZES.length + Math.min(0, 1 - expectedLength / offered[0]));
}

/** Every run of `size` words, in order. */
export const gramsOf = (keys: string[], size: number) =>
  keys.slice(size - 1).map((_, start) => keys.slice(start, start + size).join(' '));
