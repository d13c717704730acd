/** Which words that no caption has a place may be offered, and how they are spelled there. */
import { memoised } from '../../captions/grouping';
import { languageOfTerm, withoutLanguage } from '../../captions/language';
import { habitsOf, respelled } from '../../captions/spelling';
import { TopK } from '../../math/index';
import type { WordSource } from '../../protocol/engine';
import { isVisual } from '../../protocol/file-kinds';
import { isWithin } from '../../scan/scope';
import { fold, lettersOf, matcherFor, sieveFor } from '../../suggest/matching';
import type { Word } from '../../suggest/new-words/index';
import { isOtherLanguage } from '../../suggest/word-lists/other-language';
import type { Preferences } from '../../user-data/preferences';
import type { CollectionIndex } from '../collection-index';
import { derived } from '../derived';
import type { QueryContext } from '../query-context';
import { starterWords } from '../starter-words/index';

export interface WordSupply {
  source: WordSource;
  words: Word[];
  /** A word's text, or a synonym's, as the collection would write it. */
  spell(text: string): string;
  /** False where a caption has the word, or the user's own word for a starter word. */
  isNew(word: Word): boolean;
}

export interface WordMatch {
  word: Word;
  /** The word's own text, or that of the synonym which matched. */
  text: string;
  /** 1 for a match from the beginning. */
  fit: number;
}

/** So many of the commonest terms show a collection's language and spelling. */
const JUDGED_TERMS = 60;
/** A slip in a word that the user has never written is more likely another word. */
export const LEAST_FIT = 0.01;

/** Finding a term's starter word takes a few regular expressions, and a saved caption asks it of every term. */
const starterFinder = derived((_: CollectionIndex) => memoised((term: string) => starterWords().find(term)));
export const starterWordOf = (index: CollectionIndex, term: string) => starterFinder(index)(term);

const wordsByMeaning = new WeakMap<Float32Array, Word>();

/** A term, or any word whose meaning has been fetched. Until then, it may have that of a starter word. */
export function wordOf({ meanings }: QueryContext, term: string): Word | undefined {
  const text = withoutLanguage(term);
  const meaning = meanings.ofTerm(term);
  if (!meaning) {
    const starter = starterWords().find(term);
    return starter && { ...starter, text };
  }
  const word = wordsByMeaning.get(meaning) ?? starterWords().wordFor(text, meaning);
  wordsByMeaning.set(meaning, word);
  return word;
}

/** By language, what the captions say of the starter words. */
const usageOf = derived(
  (index: CollectionIndex, context: QueryContext) =>
    memoised((language: string) => {
      const { terms, counts } = index.ranking;
      const used = new Set<Word>();
      const commonest = new TopK(JUDGED_TERMS, (a, b) => terms[a] < terms[b]);
      terms.forEach((term, id) => {
        if (!(counts[id] > 0) || languageOfTerm(term) !== language) return;
        commonest.offer(id, counts[id]);
        const starter = starterWordOf(index, term);
        if (starter) used.add(starter);
      });
      const judged = Array.from(commonest.take().ids, (id) => terms[id]);
      const spellings = judged.map((term) => index.collection.vocabulary.spelling(term));
      return {
        used,
        habits: habitsOf(spellings, (keyword) => starterWordOf(index, keyword) !== undefined),
        isEnglish: language
          ? /^en\b/.test(language)
          : !isOtherLanguage(judged, starterWords(), (term) => wordOf(context, term)),
      };
    }),
  (index, { meanings }) => [index.collection.vocabulary, index.collection.revision, meanings.termRevision],
);

export const isEnglishIn = (context: QueryContext, index: CollectionIndex, language: string) =>
  usageOf(index, context)(language).isEnglish;

const allowsStarterWords = ({ rules, inherited }: Preferences, path: string) =>
  inherited.starterWords !== false &&
  ![...rules].some(([directory, { starterWords }]) => starterWords === false && isWithin(path, directory));

/** The user's list if there is one, or else the starter words. Absent without meanings, as for a sound. */
export function supplyAt(context: QueryContext, path: string, language: string): WordSupply | undefined {
  const { meanings, wordList, preferences } = context;
  if (!meanings.cacheKey && !meanings.hasItems) return undefined;
  const [item] = context.collections.items.ownersOf(path);
  if (item && !isVisual(item.file)) return undefined;
  const index = context.collections.at(path);
  if (wordList.tags.length > 0) {
    const isNew = ({ text }: Word) => index.count(text, language) === 0;
    return { source: 'list', words: wordList.words, spell: (text) => text, isNew };
  }
  if (!allowsStarterWords(preferences, path)) return undefined;
  const { used, habits, isEnglish } = usageOf(index, context)(language);
  if (!isEnglish) return undefined;
  return {
    source: 'starter',
    words: starterWords().words,
    spell: (text) => respelled(text, habits),
    isNew: (word) => !used.has(word),
  };
}

const spellingsOf = derived((words: Word[], source: WordSource) =>
  words.flatMap((word) =>
    [word.text, ...((source === 'starter' && word.listed?.synonyms) || [])].map((text) => {
      const folded = fold(text);
      return { word, text, folded, letters: lettersOf(folded) };
    }),
  ),
);

/** The words that fit what was typed, each once. Whoever types a starter word's synonym gets that synonym. */
export function wordsMatching({ words, source }: WordSupply, typed: string): WordMatch[] {
  if (typed === '') return words.map((word) => ({ word, text: word.text, fit: 1 }));
  const [mayFit, weigh] = [sieveFor(typed), matcherFor(typed)];
  const found = new Map<Word, WordMatch>();
  for (const { word, text, folded, letters } of spellingsOf(words, source)) {
    const fit = mayFit(letters) ? weigh(folded) : 0;
    if (fit > (found.get(word)?.fit ?? LEAST_FIT)) found.set(word, { word, text, fit });
  }
  return [...found.values()];
}
