import { withoutReferences } from './references';
import { dangles, opensWithPronoun, standalone } from './standalone';
import type { FigureContext, PlacedSentence } from './surroundings';
import { termsOf } from './text';

interface Composed {
  text: string;
  sources: string[];
}

/** The mean number of terms in a caption of the odd chapters of U.S. History, on which the factors were chosen too. */
const CAPTION_LENGTH = 20;
/** These cost a little content F1, for captions that are short and make sense alone. */
const IF_DANGLING = 0.8;
const IF_JOINED = 0.9;
const MOST_WORDS = 60;
/** Two sentences that share more of the shorter one's terms say the same thing. */
const ALIKE = 0.7;
/** In English about half the words are stop words or punctuation. */
const LEAST_STOP_WORDS = 0.25;

/**
 * The sentences, alone or with the next, that are expected to share most with the caption that the author would
 * write. `taken` are the captions of the other figures.
 */
export function captionFromText(
  { sentences }: FigureContext,
  chances: Map<string, number>,
  taken: string[],
  top: number,
): Composed[] {
  const words = sentences.flatMap(({ tokens }) => tokens.filter(({ tag }) => tag !== 'PUNCT'));
  const english = words.filter(({ term }) => !term).length >= LEAST_STOP_WORDS * words.length;
  const texts = sentences.map((sentence, at) => {
    const text = sentence.kind === 'heading' ? undefined : standalone(sentence, english);
    return isCutShort(sentence, sentences[at + 1]) || taken.some((caption) => text && caption.includes(text))
      ? undefined
      : text;
  });
  const candidates = sentences.flatMap((sentence, at) => {
    const [text, following, next] = [texts[at], texts[at + 1], sentences[at + 1]];
    if (!text) return [];
    const alone = { text, parts: [sentence] };
    // The second keeps its "However", which now has something to follow.
    const joined = following && next.block === sentence.block && `${text} ${withoutReferences(next.text)}`;
    return joined && joined.split(' ').length <= MOST_WORDS
      ? [alone, { text: joined, parts: [sentence, next] }]
      : [alone];
  });
  const ranked = candidates
    .filter(({ text }) => !opensWithPronoun(text))
    .map(({ text, parts }) => {
      const terms = new Set(parts.flatMap((part) => [...part.terms]));
      const shared = [...terms].reduce((sum, term) => sum + (chances.get(term) ?? 0), 0);
      const score =
        (shared / (terms.size + CAPTION_LENGTH)) *
        (dangles(text) ? IF_DANGLING : 1) *
        (parts.length > 1 ? IF_JOINED : 1);
      return { text, parts, terms, score };
    })
    .sort((a, b) => b.score - a.score);

  const said = taken.map((caption) => new Set(termsOf(caption)));
  const chosen: Composed[] = [];
  const used = new Set<PlacedSentence>();
  for (const { text, parts, terms } of ranked) {
    if (chosen.length >= top) break;
    if (parts.some((part) => used.has(part)) || said.some((other) => within(terms, other) > ALIKE)) continue;
    chosen.push({ text, sources: parts.map((part) => part.text) });
    said.push(terms);
    for (const part of parts) used.add(part);
  }
  return chosen;
}

/** The share of the terms that the others have too. */
export const within = (terms: Set<string>, others: Set<string>) =>
  [...terms].filter((term) => others.has(term)).length / (terms.size || 1);

/** An unknown abbreviation was taken for the end of the sentence. */
const isCutShort = ({ block }: PlacedSentence, next?: PlacedSentence) =>
  next?.block === block && /^[\p{Ll},;]/u.test(next.text);
