import { diverseTop } from '../../math/index';
import { capitalised } from '../completion/tokens';
import {
  type FigureContext,
  type PlacedSentence,
  refersElsewhere,
  withoutReferences,
} from './figure-context';
import type { LikelyKind } from './picture-kinds';
import { type ArticleCaption, type ArticleSentence, termsOf } from './text';

/** A connective that ties a sentence to the one before it, and can be left off. */
const CONNECTIVE =
  /^(?:(?:However|Moreover|Furthermore|Indeed|Nevertheless|Nonetheless|Meanwhile|Thus|Therefore|Instead|Rather|Similarly|Likewise|Additionally|Consequently|Conversely|Finally|Still|Also|Yet|Again|Next|Then|First|Second|Third|Lastly|Hence|Accordingly|Specifically|Of course|As a result|For (?:example|instance)|In (?:addition|fact|contrast|turn|short|response|particular|other words)|By contrast|At the same time|On the other hand), |(?:But|And|Yet|Thus) (?=\p{L}))/u;
/** The same between commas. "For example" stays where it may bring in a list. */
const INNER_CONNECTIVE =
  /^([^,;]+), (?:however|moreover|therefore|meanwhile|in turn|for example|for instance),(?= (\p{L}+))/u;
/** A pronoun or other anaphor, which needs an earlier sentence for its meaning. */
const DANGLING =
  /^(?:[^,]{0,40}, )?(?:he|she|it|they|his|her|its|their|this|that|these|those|such|both|others?|another|here|the (?:latter|former|other|same))\b|^(?:\S+ ){1,4}(?:this|these|those|such|them|him)\b|\b(?:however|the following)\b/i;
const PAIRS = ['()', '[]', '“”', '«»'];
const FEWEST_CHARACTERS = 12;

/**
 * The sentence as it would stand under a picture. Nothing if it is a fragment, a question, part of a
 * quotation, or about another part of the document.
 */
function standalone({ text, tokens }: ArticleSentence, english: boolean): string | undefined {
  const isVerb = (word: string) => tokens.some((token) => token.text === word && /VERB|AUX/.test(token.tag));
  if (!/^[“"«„]?[\p{Lu}\p{Lo}\p{N}]/u.test(text)) return undefined;
  if (english && !tokens.some(({ tag }) => /VERB|AUX/.test(tag))) return undefined;
  const stripped = withoutReferences(text).replace(CONNECTIVE, '');
  const whole = (
    stripped === text ? stripped : stripped.replace(/^\p{Ll}+(?![\p{L}\p{N}])/u, capitalised)
  ).replace(INNER_CONNECTIVE, (all, subject, next) => (isVerb(next) ? subject : all));
  const isWhole = whole.length >= FEWEST_CHARACTERS && /[.!。！।][”"’»“)]?$/.test(whole) && isBalanced(whole);
  return isWhole && !refersElsewhere(whole) ? whole : undefined;
}

const opensWithPronoun = (text: string) => /^(?:He|She|They|His|Her|Its|Their) /.test(text);

const dangles = (text: string) => DANGLING.test(text);

function isBalanced(text: string): boolean {
  // German closes a quotation with the mark that opens an English one.
  const plain = text.replace(/„[^“]*“/g, '');
  const count = (mark: string) => plain.split(mark).length - 1;
  return count('"') % 2 === 0 && PAIRS.every(([open, close]) => count(open) === count(close));
}

/** The mean number of terms in a caption of the odd chapters of U.S. History, on which the factors were chosen too. */
const CAPTION_LENGTH = 20;
/** These cost a little content F1, for captions that are short and make sense alone. */
const DANGLING_FACTOR = 0.8;
const JOINED_FACTOR = 0.9;
const PAIRED_FACTOR = 0.95;
/** So many of the best sentences are tried in pairs. */
const PAIRED = 8;
const MOST_WORDS = 60;
/** Two sentences that share more of the shorter one's terms say the same thing. */
const MOST_OVERLAP = 0.7;
/** In English about half the words are stop words or punctuation. */
const LEAST_STOP_WORDS = 0.25;

/**
 * Extractive captions: the sentences, alone or in twos, that have the highest expected F1 against the
 * author's caption. `taken` are the captions of the other figures.
 */
export function captionFromText(
  { sentences }: FigureContext,
  probabilities: Map<string, number>,
  taken: string[],
  top: number,
): ArticleCaption[] {
  const english = isEnglish(sentences);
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
  const rank = (some: typeof candidates, joinedFactor: number) =>
    some
      .map(({ text, parts }) => {
        const terms = new Set(parts.flatMap((part) => [...part.terms]));
        const shared = [...terms].reduce((sum, term) => sum + (probabilities.get(term) ?? 0), 0);
        const score =
          (shared / (terms.size + CAPTION_LENGTH)) *
          (dangles(text) ? DANGLING_FACTOR : 1) *
          (parts.length > 1 ? joinedFactor : 1);
        return { text, parts, terms, score };
      })
      .sort((a, b) => b.score - a.score);
  const adjacent = rank(
    candidates.filter(({ text }) => !opensWithPronoun(text)),
    JOINED_FACTOR,
  );
  // Two sentences that each make sense alone, and have a term in common, do so together, in the document's order.
  const standing = adjacent
    .filter(({ text, parts }) => parts.length === 1 && !dangles(text))
    .slice(0, PAIRED)
    .sort((a, b) => sentences.indexOf(a.parts[0]) - sentences.indexOf(b.parts[0]));
  const pairs = standing
    .flatMap((first, at) =>
      standing
        .slice(at + 1)
        .filter(({ terms }) => overlap(terms, first.terms) > 0)
        .map((second) => ({
          text: `${first.text} ${second.text}`,
          parts: [...first.parts, ...second.parts],
        })),
    )
    .filter(({ text }) => text.split(' ').length <= MOST_WORDS);
  const ranked = [...adjacent, ...rank(pairs, PAIRED_FACTOR)].sort((a, b) => b.score - a.score);

  const covered = taken.map((caption) => new Set(termsOf(caption)));
  return diverseTop(
    ranked,
    top,
    ({ parts, terms }, chosen) =>
      chosen.some((other) => other.parts.some((part) => parts.includes(part))) ||
      [...covered, ...chosen.map((other) => other.terms)].some(
        (other) => overlap(terms, other) > MOST_OVERLAP,
      ),
  ).map(({ text, parts }) => ({ text, sources: parts.map((part) => part.text) }));
}

/** Authors name these kinds in a caption. They seldom say that a picture is a painting, a poster or a document. */
const LABELLED = /^an? (map|portrait|cartoon|engraving|timeline|diagram|.*chart|.*graph)$/;

/** "Map: …". It says what the picture is, and claims nothing about how the sentence bears on it. */
export function withLabel(text: string, { sentences }: FigureContext, [likeliest]: LikelyKind[]): string {
  const label = LABELLED.exec(likeliest?.kind.name ?? '')?.[1];
  const isDue = label && isEnglish(sentences) && !text.toLowerCase().includes(label);
  return isDue ? `${capitalised(label)}: ${text}` : text;
}

function isEnglish(sentences: PlacedSentence[]): boolean {
  const words = sentences.flatMap(({ tokens }) => tokens.filter(({ tag }) => tag !== 'PUNCT'));
  return words.filter(({ term }) => !term).length >= LEAST_STOP_WORDS * words.length;
}

/** The share of the terms that the others have too. */
export const overlap = (terms: Set<string>, others: Set<string>) =>
  [...terms].filter((term) => others.has(term)).length / (terms.size || 1);

/** Whether an unknown abbreviation was taken for the end of the sentence. */
const isCutShort = ({ block }: PlacedSentence, next?: PlacedSentence) =>
  next?.block === block && /^[\p{Ll},;]/u.test(next.text);
