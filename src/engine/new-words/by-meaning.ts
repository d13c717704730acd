/** Questions about any word, which its meaning answers where the captions cannot. */

import { termOf } from '../../captions/index';
import { languageOfTerm } from '../../captions/language';
import { dot, spread, sum, TopK } from '../../math/index';
import type { RelatedTerm, TermCount } from '../../protocol/engine';
import type { Candidate } from '../../protocol/guidance';
import { isWithin } from '../../scan/scope';
import { shortList, type Word } from '../../suggest/new-words/index';
import { sigmoid } from '../../suggest/ranking/logistic';
import { derived } from '../derived';
import { peopleMatching, personNamed } from '../people';
import { neverSuggestedAt } from '../queries/never-suggest';
import type { QueryContext } from '../query-context';
import { starterWords } from '../starter-words/index';
import { LEAST_FIT, supplyAt, type WordSupply, wordOf, wordsMatching } from './word-supply';

/** The cosine alone gives nearly the right order, so only this many more than are wanted are looked at closely. */
const SPARE = 50;
/** No more new words than this are listed where nothing is typed. */
const MOST_UNASKED = 100;
/** So many pictures show which words suit a folder. */
const SAMPLED_PICTURES = 48;
/** A word whose cosine is less by this much has a share that is less by a factor of e. */
const COSINE_SCALE = 0.1;

/** The `top` values with the highest cosines, and some to spare. A cosine of NaN leaves its value out. */
function nearestOf<Value>(values: Value[], cosines: ArrayLike<number>, top: number): Value[] {
  const nearest = new TopK(Math.min(top + SPARE, values.length));
  for (let at = 0; at < values.length; at++) nearest.offer(at, cosines[at]);
  return Array.from(nearest.take().ids, (at) => values[at]);
}

const newTerm = ({ spell, source }: WordSupply, text: string): TermCount => ({
  term: spell(text),
  count: 0,
  newFrom: source,
});

/** Any word, once its meaning is there. Absent without the model. */
export async function fetchWord(context: QueryContext, term: string, signal?: AbortSignal) {
  if (term.trim() === '' || !(await context.meanings.isAvailable())) return undefined;
  await context.meanings.fetchTerms([term], signal);
  return wordOf(context, term);
}

/** The chance that a word suits an item, by its meaning alone, in log-odds. Absent for an item that has none. */
export function logOddsFor({ meanings }: QueryContext, word: Word, file: string): number | undefined {
  const picture = meanings.ofItem(file);
  return picture && starterWords().scorerFor(picture)(word);
}

/** Those of the files that a word suits best. */
export function itemsSuiting(context: QueryContext, word: Word, files: string[], top: number): Candidate[] {
  return nearestOf(files, context.meanings.itemCosines(word.meaning, files), top)
    .map((file) => ({ file, confidence: sigmoid(logOddsFor(context, word, file) ?? -Infinity) }))
    .sort((a, b) => b.confidence - a.confidence)
    .slice(0, top);
}

/** A picture that a word is less likely to suit is no example of it. */
const LEAST_FOR_EXAMPLE = 0.2;

/** The items of the collection at a path that show what a word means. */
export async function examplesByMeaning(context: QueryContext, term: string, top: number, within?: string) {
  const person = personNamed(context.collections.at(within), term);
  if (person) return [...person.files].sort().slice(0, top);
  const word = await fetchWord(context, term);
  const { entries } =
    within === undefined ? context.collections.items : context.collections.at(within).collection;
  const found = word ? itemsSuiting(context, word, [...entries.keys()], top) : [];
  return found.filter(({ confidence }) => confidence >= LEAST_FOR_EXAMPLE).map(({ file }) => file);
}

/** The new words of a place, less those that are never suggested there. */
function openWords(context: QueryContext, supply: WordSupply, within: string, typed = '') {
  const banned = neverSuggestedAt(context.preferences, within);
  return wordsMatching(supply, typed).filter(({ word, text }) => supply.isNew(word) && !banned(termOf(text)));
}

/** The terms and new words nearest in meaning to a word. The scores add up to 1. */
export function nearestWords(
  context: QueryContext,
  start: Word,
  top: number,
  within: string,
  language: string,
): RelatedTerm[] {
  const { meanings } = context;
  const lexicon = starterWords();
  const index = context.collections.at(within);
  const { counts } = index.ranking;
  const terms = index.ranking.terms.filter((term, id) => counts[id] > 0 && languageOfTerm(term) === language);
  const used = nearestOf(terms, meanings.termCosines(start.meaning, terms), top).flatMap((term) => {
    const meaning = meanings.ofTerm(term);
    const shown = index.spelled({ term, count: index.count(term, language), ...(language && { language }) });
    return meaning ? { shown, meaning } : [];
  });
  const supply = supplyAt(context, within, language);
  const words = (supply ? openWords(context, supply, within) : [])
    .map(({ word }) => word)
    .filter(({ listed }) => !listed || listed !== start.listed);
  const cosines = words.map(({ meaning }) => dot(start.meaning, meaning));
  const added = supply
    ? nearestOf(words, cosines, top).map(({ text, meaning }) => ({ shown: newTerm(supply, text), meaning }))
    : [];

  // Vague words such as "dark" are near all others, until what all meanings share is taken out.
  const direction = lexicon.centred(start.meaning);
  const nearest = [...used, ...added]
    .filter(({ shown }) => termOf(shown.term) !== termOf(start.text))
    .map(({ shown, meaning }) => ({
      shown,
      weight: Math.exp(dot(direction, lexicon.centred(meaning)) / COSINE_SCALE),
    }))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, top);
  const total = sum(nearest.map(({ weight }) => weight));
  return nearest.map(({ shown, weight }) => ({ ...shown, score: weight / total }));
}

/** How many of a sample of the pictures below a directory each word is expected to suit. */
const suitability = derived(
  ({ collections, meanings, wordList }: QueryContext, words: Word[], directory: string) => {
    const seen = collections.items
      .sorted()
      .filter(({ file, content = '' }) => isWithin(file, directory) && meanings.items.has(content));
    const scorers = spread(seen, SAMPLED_PICTURES)
      .flatMap(({ file }) => meanings.ofItem(file) ?? [])
      .map((picture) => starterWords().scorerFor(picture));
    return new Map(
      words.map((word) => [
        word,
        sum(scorers.map((score) => sigmoid(score(word) - wordList.rarityOf(word)))),
      ]),
    );
  },
  ({ meanings }, words, directory) => [meanings.items.revision, words, directory],
);

/** The new words that match what was typed, or all of them: first those that suit most pictures. */
export function newTermsAt(
  context: QueryContext,
  within: string,
  language: string,
  typed: string,
  top: number,
): TermCount[] {
  const index = context.collections.at(within);
  const people = peopleMatching(index, typed)
    .filter(({ name, fit }) => fit > LEAST_FIT && index.count(name, language) === 0)
    .filter(({ name }) => !neverSuggestedAt(context.preferences, within)(termOf(name)))
    .slice(0, typed ? top : Math.floor(top / 2))
    .map(({ name }): TermCount => ({ term: name, count: 0, newFrom: 'faces' }));
  const supply = supplyAt(context, within, language);
  if (!supply) return people;
  const isItem = context.collections.items.ownersOf(within).length > 0;
  const suited = suitability(context, supply.words, isItem ? index.directory : within);
  const scored = openWords(context, supply, within, typed).map((match) => ({
    ...match,
    logOdds: Math.log(suited.get(match.word) || Number.MIN_VALUE),
  }));
  const chosen = typed
    ? scored.sort((a, b) => b.fit - a.fit || b.logOdds - a.logOdds).slice(0, top)
    : shortList(scored, Math.min(top, MOST_UNASKED));
  return [...people, ...chosen.map(({ text }) => newTerm(supply, text))].slice(0, top);
}

/** A spelling that no caption has, marked if it is one of the new words of a place. */
export function newTermNamed(
  context: QueryContext,
  within: string,
  language: string,
  spelling: string,
): TermCount {
  const person = personNamed(context.collections.at(within), spelling);
  if (person) return { term: person.name, count: 0, newFrom: 'faces' };
  const term = termOf(spelling);
  const isListed = context.wordList.has(term);
  const supply = supplyAt(context, within, language);
  const isStarter = supply?.source === 'starter' && starterWords().find(term) !== undefined;
  const newFrom = isStarter ? 'starter' : isListed ? 'list' : undefined;
  return { term: spelling, count: 0, ...(newFrom && { newFrom }) };
}
