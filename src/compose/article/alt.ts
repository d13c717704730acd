import { namedBy } from './annotation';
import { overlap } from './caption';
import type { FigureContext } from './figure-context';
import { sentencesOf, termsOf } from './text';

/** A text repeats a sentence if either has this share of its terms in the other. */
const REPEATS = 0.6;
/** A shorter sentence, such as a heading, may just name what the picture shows. */
const FEWEST_TERMS = 4;
/** How many blocks on each side of a figure count as near it. */
const NEARBY = 3;

/** Tells whether a screen reader would say a text twice, were it the figure's alt text. */
export function repeatsNearby({ sentences }: FigureContext, caption = ''): (text: string) => boolean {
  const nearby = sentences.filter(({ distance, mentions }) => distance < NEARBY || mentions);
  const readAloud = [...nearby.map(({ terms }) => terms), new Set(termsOf(caption))];
  return (text) => {
    const terms = new Set(termsOf(text));
    return readAloud.some(
      (other) =>
        overlap(terms, other) >= REPEATS || (other.size >= FEWEST_TERMS && overlap(other, terms) >= REPEATS),
    );
  };
}

/**
 * Tells whether a text has a name or number that neither the file's name nor a sentence about the figure has.
 * One portrait looks much like another, so a look-alike is no evidence of who or when.
 */
export function hasUnsupportedName({ sentences }: FigureContext, name: string): (text: string) => boolean {
  const isNamed = namedBy(name);
  const isMentioned = (term: string) => sentences.some(({ mentions, terms }) => mentions && terms.has(term));
  return (text) =>
    sentencesOf(text).some(({ tokens }) =>
      tokens.some(({ text: word, tag, term }, at) => {
        const isName = /\p{N}/u.test(word) || (/^\p{Lu}/u.test(word) && (at > 0 || tag === 'PROPN'));
        return isName && term !== undefined && !isNamed(term) && !isMentioned(term);
      }),
    );
}
