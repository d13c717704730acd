import { UNSPACED } from '../../captions/text/grammar';
import { wordingOf } from '../../captions/text/wording';
import { TopK } from '../../math/index';
import { fold, matcherFor } from '../../suggest/matching';
import type { NextWord } from './adapted-language-model';
import { EDGE, type SentenceCorpus } from './corpus';
import { capitalised, isCapitalised, isWord, tokensOf } from './tokens';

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

interface NextWords {
  words: { word: string; confidence: number }[];
  /** What to insert at the cursor: the rest of a likely word, and the phrase that it leads. */
  ghost?: string;
}

const LIST_LENGTH = 50;
/** Ghost text goes on while all of it is this likely. */
const GHOST_PROBABILITY = 0.2;
const GHOST_WORDS = 6;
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
    if (corpus.words[corpus.idOf(typed)]?.count > 0) break;
    if (sentence.endsWith(typed) && corpus.words.some(({ key, count }) => count > 0 && key.startsWith(typed)))
      return cut(parts);
  }
  return cut(0);
}

export function nextWords(
  corpus: SentenceCorpus,
  next: NextWord,
  { before, typed }: SentencePrefix,
  hidden: (key: string) => boolean,
): NextWords {
  const history = [EDGE, ...before.map((token) => corpus.idOf(token))];
  const probabilities = next(history);
  const weigh = typed ? matcherFor(typed) : () => 1;
  const best = new TopK(LIST_LENGTH, (a, b) => corpus.words[a].key < corpus.words[b].key);
  const fits = corpus.words.map(({ isWord, folded }, id) =>
    isWord && probabilities[id] > 0 ? weigh(folded) : 0,
  );
  let total = 0;
  fits.forEach((fit, id) => {
    total += fit * probabilities[id];
    // A word that starts with the very characters typed comes before any looser match.
    const score = fit * probabilities[id] + (fit === 1 ? 1 : 0);
    if (fit > 0 && best.admits(score) && !hidden(corpus.words[id].key)) best.offer(id, score);
  });

  const opens = !before.some(isWord) && (corpus.capitalises || isCapitalised(typed));
  const { ids } = best.take();
  const words = Array.from(ids, (id) => ({
    word: opens ? capitalised(corpus.words[id].spelling) : corpus.words[id].spelling,
    confidence: (fits[id] * probabilities[id]) / (typed ? total : 1),
  }));
  const [first] = words;
  const continues = first && fold(first.word.slice(0, typed.length)) === fold(typed);
  if (!continues || first.confidence < GHOST_PROBABILITY) return { words };
  const phrase = phraseAfter(corpus, next, [...history, ids[0]], first.confidence, hidden);
  return { words, ghost: first.word.slice(typed.length) + phrase || undefined };
}

/** Greedy decoding: the likeliest next word each time, up to a punctuation mark. */
function phraseAfter(
  { words }: SentenceCorpus,
  next: NextWord,
  history: number[],
  probabilitySoFar: number,
  hidden: (key: string) => boolean,
): string {
  const ids = [...history];
  let [phrase, probability] = ['', probabilitySoFar];
  for (let length = 1; length < GHOST_WORDS; length++) {
    const probabilities = next(ids);
    const id = probabilities.reduce((best, each, at) => (each > probabilities[best] ? at : best), EDGE);
    const { isWord, key, spelling } = words[id];
    probability *= probabilities[id];
    if (!isWord || probability < GHOST_PROBABILITY || hidden(key)) break;
    const isJoined = UNSPACED.test(key) || UNSPACED.test(words[ids[ids.length - 1]].key);
    phrase += isJoined ? spelling : ` ${spelling}`;
    ids.push(id);
  }
  return phrase;
}
