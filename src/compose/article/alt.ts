import { within } from './caption';
import type { Surroundings } from './surroundings';
import { termsOf } from './text';

/** A text repeats a sentence if either has this share of its terms in the other. */
const REPEATS = 0.6;
/** A shorter sentence, such as a heading, may just name what the picture shows. */
const FEWEST_TERMS = 4;
/** In blocks. */
const NEARBY = 3;

/** Tells whether a screen reader would say a text twice, were it the figure's alt text. */
export function repeatsNearby({ sentences }: Surroundings, caption = ''): (text: string) => boolean {
  const nearby = sentences.filter(({ distance, mentions }) => distance < NEARBY || mentions);
  const heard = [...nearby.map(({ terms }) => terms), new Set(termsOf(caption))];
  return (text) => {
    const terms = new Set(termsOf(text));
    return heard.some(
      (other) =>
        within(terms, other) >= REPEATS || (other.size >= FEWEST_TERMS && within(other, terms) >= REPEATS),
    );
  };
}
