import { tally } from '../src/captions/grouping';
import { formOf } from '../src/suggest/audit/near-terms';
import { readFlickr8k } from './flickr8k-data';

const NO_KEYWORDS = new Set(
  `the and are with his her their its for from while into over through near next down out off onto some one two three
  four several other another each that this who there has have being very front around behind along across under above
  them him they she towards toward outside inside small large big little wearing wears holding holds looks looking`.split(
    /\s+/,
  ),
);

/**
 * Flickr8k as everyday photos with keywords: the words that two of a picture's five sentences share. A word that
 * any of them has is `supported`, and so no error.
 */
export function readFlickr8kKeywords(data: string) {
  const pictures = readFlickr8k(data);
  const wordsIn = (sentence: string) =>
    (sentence.toLowerCase().match(/[a-z]{3,}/g) ?? []).filter((word) => !NO_KEYWORDS.has(word));
  // Of "dog" and "dogs", the commoner stands for both.
  const counts = tally(pictures.flatMap(({ captions }) => captions.flatMap(wordsIn)));
  const spellings = new Map([...counts].sort((a, b) => a[1] - b[1]).map(([word]) => [formOf(word), word]));
  return pictures.map(({ captions, ...picture }) => {
    const said = tally(captions.flatMap((sentence) => [...new Set(wordsIn(sentence).map(formOf))]));
    const saidBy = (least: number) =>
      [...said].filter(([, count]) => count >= least).map(([form]) => spellings.get(form) ?? form);
    return { ...picture, keywords: saidBy(2), supported: saidBy(1) };
  });
}
