import { UNSPACED } from '../../captions/text/grammar';
import { wordingOf } from '../../captions/text/wording';
import { fold } from '../../suggest/matching';
import type { NextWord } from './adapted-language-model';
import { EDGE, type SentenceCorpus } from './corpus';
import { type RankedWord, rankWords } from './mixture';
import type { ModelWords } from './model-words';
import { capitalised, endsInQuotation, isCapitalised, isWord, keyOf, tokensOf } from './tokens';

interface OpeningContext {
  /** The captions around this item have keywords beside their sentences. */
  hasKeywords: boolean;
  /** What this caption has already. */
  followsSentence: boolean;
  followsKeyword: boolean;
}

/** Whether a text too short to read as a sentence is the start of one, in a collection of sentences. */
export function opensSentence(corpus: SentenceCorpus, typedText: string, context: OpeningContext): boolean {
  const { hasKeywords, followsSentence, followsKeyword } = context;
  const pieces = typedText.split(/[,;，、]/);
  const tokens = tokensOf(pieces[0]).filter(isWord);
  const isListed = pieces.length > 1;
  if (isListed && hasKeywords) return false;
  const opener = corpus.words[corpus.idOf(tokens[0] ?? '')];
  const hasFirstWord = tokens.length > 1 || /\S\s/.test(pieces[0]);
  const opensAsOthersDo = hasFirstWord && opener?.before.has(EDGE) === true;
  if (opensAsOthersDo && (!isListed || wordingOf(pieces[0]).opener)) return true;
  if (corpus.capitalises && isCapitalised(typedText))
    return hasFirstWord || !(isListed || (hasKeywords && followsSentence));
  if (isListed) return false;
  if (followsSentence) return !hasKeywords && !followsKeyword && (typedText === '' || !corpus.capitalises);
  return hasKeywords ? !hasFirstWord : !followsKeyword;
}

interface SentencePrefix {
  /** The sentence's finished tokens. */
  before: string[];
  /** What there is of the word under the cursor. */
  typed: string;
}

/** What the next words come from. */
export interface WordSources {
  corpus: SentenceCorpus;
  next: NextWord;
  /** Absent where the writing model has no part. */
  writer?: ModelWords;
  hidden(key: string): boolean;
  /** Whether a capitalised word may be a name that belongs to other pictures. */
  mayBeName(key: string): boolean;
}

interface NextWords {
  words: { word: string; confidence: number }[];
  /** What to insert at the cursor: the rest of a likely word, and the phrase that it leads. */
  ghost?: string;
  /** What the writing model must be asked next, and for which part. */
  pending?: { part: 'list' | 'ghost'; needs: number[][] };
}

/** Ghost text goes on while all of it is this likely. */
const GHOST_PROBABILITY = 0.2;
const GHOST_WORDS = 6;
/** The writing model bears out lettering or a name if it finds it this likely by itself. */
const SEEN = 0.4;
/** The segmenter may cut a half-typed word into this many parts. */
const PARTS = 3;

/** Without spaces, a word is taken to be finished once the collection has it, or none that begins so. */
export function beginningOf(corpus: SentenceCorpus, sentence: string): SentencePrefix {
  const tokens = tokensOf(sentence);
  const cut = (parts: number) => ({
    before: tokens.slice(0, tokens.length - parts),
    typed: tokens.slice(tokens.length - parts).join(''),
  });
  const last = tokens.at(-1) ?? '';
  if (!isWord(last) || !sentence.endsWith(last)) return cut(0);
  if (!UNSPACED.test(last)) return cut(1);
  for (let parts = Math.min(PARTS, tokens.length); parts > 0; parts--) {
    const { typed } = cut(parts);
    if (corpus.countOf(typed) > 0) break;
    if (sentence.endsWith(typed) && corpus.words.some(({ key, count }) => count > 0 && key.startsWith(typed)))
      return cut(parts);
  }
  return cut(0);
}

/** `written` is the caption's paragraph up to the word under the cursor. */
export function nextWords(
  sources: WordSources,
  { before, typed }: SentencePrefix,
  written: string,
): NextWords {
  const { corpus, next, writer, hidden, mayBeName } = sources;
  const said = before.map(keyOf);
  // A word may finish a hidden term of several words. A pattern that the words before it match says nothing of it.
  const isHidden = (key: string) =>
    hidden(key) ||
    [1, 2]
      .map((words) => said.slice(-words).join(' '))
      .some((lead) => hidden(`${lead} ${key}`) && !hidden(lead));
  const rank = (text: string, beginning: string) => {
    const isQuoted = endsInQuotation(text);
    // Lettering in capitals comes in short tokens, which must not be taken for the collection's words.
    const found = writer?.guess(text, beginning, (key) => !isQuoted && corpus.countOf(key) > 0);
    const [guess, needs] = Array.isArray(found) ? [undefined, found] : [found, found?.needs ?? []];
    const place = { typed: beginning, isQuoted };
    const chances = next([EDGE, ...said.map((key) => corpus.idOf(key))]);
    return { ranked: rankWords(corpus, chances, guess, place, isHidden), needs };
  };

  const { ranked, needs } = rank(written, typed);
  const opens = !before.some(isWord) && (corpus.capitalises || corpus.size === 0 || isCapitalised(typed));
  const spelt = ({ spelling, key }: RankedWord) =>
    opens || (isCapitalised(typed) && corpus.countOf(key) === 0) ? capitalised(spelling) : spelling;
  const words = ranked.map((word) => ({ word: spelt(word), confidence: word.confidence }));
  const pending = needs.length > 0 ? { part: 'list' as const, needs } : undefined;

  // Greedy decoding. It leaves lettering and names to the picture, unless the user has begun the name.
  let [ghost, probability, word] = ['', 1, ranked.at(0)];
  if (!word || fold(words[0].word.slice(0, typed.length)) !== fold(typed)) return { words, pending };
  for (let length = 1; word; length++) {
    const isBegun = length === 1 && (typed !== '' || opens);
    const isName = !isBegun && /^\p{Lu}|\p{N}/u.test(word.spelling) && mayBeName(word.key);
    probability *= word.confidence;
    if (probability < GHOST_PROBABILITY) break;
    if ((isName || endsInQuotation(written)) && word.seen < SEEN) break;
    const isJoined = UNSPACED.test(word.key) || UNSPACED.test((typed + ghost).slice(-1));
    ghost += length === 1 ? words[0].word.slice(typed.length) : (isJoined ? '' : ' ') + word.spelling;
    if (length === GHOST_WORDS) break;
    said.push(word.key);
    const later = rank(`${written}${typed}${ghost} `, '');
    // Before the model has spoken at all, the collection's phrase stands. After that, ghost text only grows.
    if (later.needs.length > 0 && !pending)
      return { words, ghost: ghost || undefined, pending: { part: 'ghost', needs: later.needs } };
    word = later.ranked.at(0);
  }
  return { words, ghost: ghost || undefined, pending };
}
