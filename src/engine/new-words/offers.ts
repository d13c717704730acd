/** What an item is offered: the terms in use and the new words, in one list. */

import type { Entry } from '../../captions/entry';
import { termOf } from '../../captions/index';
import { qualified, withoutLanguage } from '../../captions/language';
import type { WordSource } from '../../protocol/engine';
import { complete, LIST_LENGTH, type TermMatch } from '../../suggest/completion';
import { areSynonyms, shortList, type Word } from '../../suggest/new-words/index';
import { sigmoid } from '../../suggest/ranking/logistic';
import type { CollectionIndex } from '../collection-index';
import { chancesOfPeople, peopleMatching, personKey } from '../people';
import { dismissedFor, neverSuggestedAt, unwantedFor } from '../queries/never-suggest';
import type { QueryContext } from '../query-context';
import { starterWords } from '../starter-words/index';
import { isOnlyInProse, makesKeyword } from './prose-words';
import { ruledOffers } from './tag-offers';
import { LEAST_FIT, starterWordOf, supplyAt, wordOf, wordsMatching } from './word-supply';

/** Its term is spelled as it is shown. */
export interface OfferedTerm extends TermMatch {
  newFrom?: WordSource;
  /** The alias that matched what was typed. */
  alias?: string;
}

interface OfferQuery {
  /** The terms of the caption, also those that await review. */
  given: string[];
  language: string;
  typed?: string;
  top?: number;
  /** For a place inside a sentence, where any word of the other sentences may stand. */
  inSentence?: boolean;
}

/** Below this chance of a new word, starter words come only when they are typed. */
const LEAST_NOVELTY = 0.01;
/** More than a list shows, so that it is still full once synonyms have gone. */
const SPARE_WORDS = 30;
const SPARE_ALIASES = 10;
/** A new word gives way to a synonym among this many of the terms offered. */
const RIVAL_TERMS = 20;
/** Less than that of a term in use, so that among unlikely matches the user's words come first. */
const BEGINNING_BONUS = 0.001;
/** For an item that has no meaning yet, typed words go by how common they are. */
const UNSEEN_LOG_ODDS = -12;

function newWordsFor(
  context: QueryContext,
  entry: Entry,
  query: Required<Omit<OfferQuery, 'inSentence'>>,
  rivals: string[],
): OfferedTerm[] {
  const { given, language, typed, top } = query;
  const { ranking } = context.collections.at(entry.file);
  const picture = context.meanings.ofItem(entry.file);
  const supply = picture || typed ? supplyAt(context, entry.file, language) : undefined;
  if (!supply || (!typed && supply.source === 'starter' && ranking.novelty < LEAST_NOVELTY)) return [];

  const logOddsOf = picture
    ? starterWords().scorerFor(picture)
    : (word: Word) => UNSEEN_LOG_ODDS + (word.listed?.commonness ?? 0);
  const banned = neverSuggestedAt(context.preferences, entry.file);
  const ranked = wordsMatching(supply, typed)
    .map((match) => ({ ...match, logOdds: logOddsOf(match.word) - context.wordList.rarityOf(match.word) }))
    .sort((a, b) => b.logOdds - a.logOdds + Math.log(b.fit / a.fit));
  const candidates: typeof ranked = [];
  for (const match of ranked) {
    if (candidates.length >= top + SPARE_WORDS) break;
    const term = termOf(match.text);
    if (supply.isNew(match.word) && !banned(term) && !given.includes(qualified(term, language)))
      candidates.push(match);
  }

  const listed = supply.source === 'list';
  const chances = ranking.newWordScores(
    entry.file,
    given,
    candidates.map(({ word, logOdds }) => ({ word, chance: sigmoid(logOdds), listed })),
  );
  const offers = candidates.map(({ word, text, fit }, at) => {
    const confidence = chances[at];
    const score = fit * confidence + (typed && fit === 1 ? BEGINNING_BONUS : 0);
    const offer = { term: supply.spell(text), count: 0, confidence, score, newFrom: supply.source };
    return { word, offer, logOdds: Math.log(confidence / (1 - confidence)) };
  });
  if (typed) return offers.map(({ offer }) => offer).sort((a, b) => b.score - a.score);

  const dismissed = dismissedFor(context.preferences, entry);
  const taken = [...given, ...dismissed, ...rivals].flatMap((term) => wordOf(context, term) ?? []);
  const open = offers.filter(({ offer }) => !dismissed.includes(termOf(offer.term)));
  return shortList(open, top, taken).map(({ offer }) => offer);
}

/** Tells the terms that say the same as a keyword which we wrote for the item, and nobody has reviewed. */
function repeatsUnreviewed(context: QueryContext, entry: Entry, given: string[]): (term: string) => boolean {
  const ours = context.meanings.hasItems
    ? given.filter((term) => entry.unreviewed?.includes(withoutLanguage(term)))
    : [];
  const written = ours.flatMap((term) => wordOf(context, term) ?? []);
  if (written.length === 0) return () => false;
  return (term) => {
    const word = starterWordOf(context.collections.at(entry.file), term) ?? wordOf(context, term);
    return word !== undefined && written.some((other) => areSynonyms(word, other));
  };
}

/** Merges two lists by score, keeping the order within each. */
function merged(own: OfferedTerm[], added: OfferedTerm[], top: number): OfferedTerm[] {
  const all: OfferedTerm[] = [];
  for (let [a, b] = [0, 0]; all.length < top && a + b < own.length + added.length; )
    all.push((own[a]?.score ?? -1) >= (added[b]?.score ?? -1) ? own[a++] : added[b++]);
  return all;
}

/** Tells the words of sentences that say what a keyword or another such word already does: "dogs" after "dog". */
function repeatsInProse(index: CollectionIndex, given: string[]): (offer: TermMatch) => boolean {
  const said = new Set(given.map((term) => starterWordOf(index, term)));
  return ({ term }) => {
    const word = starterWordOf(index, term);
    const isRepeat = word !== undefined && said.has(word) && isOnlyInProse(index, term);
    said.add(word);
    return isRepeat;
  };
}

/** Raises or adds the names in the face regions of the item or of its look-alikes. Any other name can be typed. */
function withPeople(
  context: QueryContext,
  entry: Entry,
  { given, language, typed }: OfferQuery & { typed: string },
  offers: OfferedTerm[],
): OfferedTerm[] {
  const index = context.collections.at(entry.file);
  const chances = chancesOfPeople(index, entry);
  if (chances.size === 0 && !typed) return offers;
  const { vocabulary } = index.collection;
  const isUnwanted = typed ? neverSuggestedAt(context.preferences, entry.file) : unwantedFor(context, entry);
  const had = new Set(given.map(personKey));
  let all = offers;
  for (const { name, fit } of peopleMatching(index, typed).reverse()) {
    const key = termOf(name);
    const [term] = vocabulary.meanings(name, language);
    const confidence = chances.get(key) ?? 0;
    if ((confidence === 0 && !(typed && fit > LEAST_FIT)) || had.has(key) || [key, term].some(isUnwanted))
      continue;
    const score = fit * confidence + (typed && fit === 1 ? BEGINNING_BONUS : 0);
    if (all.some((other) => personKey(other.term) === key && other.score >= score)) continue;
    const count = index.count(term, language);
    const offer: OfferedTerm =
      count > 0 && !isOnlyInProse(index, term)
        ? index.spelled({ term, count, confidence, score })
        : { term: name, count: 0, confidence, score, newFrom: 'faces' };
    all = merged(
      [offer],
      all.filter((other) => personKey(other.term) !== key),
      LIST_LENGTH + offers.length,
    );
  }
  return all;
}

/** The keywords that fit what was typed and that the caption lacks, best first. */
export function offersFor(context: QueryContext, entry: Entry, query: OfferQuery): OfferedTerm[] {
  const { given, language, typed = '', top = LIST_LENGTH, inSentence } = query;
  const index = context.collections.at(entry.file);
  const banned = neverSuggestedAt(context.preferences, entry.file);
  const [unwanted, repeats] = [unwantedFor(context, entry), repeatsUnreviewed(context, entry, given)];
  const hidden = (term: string) =>
    (typed ? banned(withoutLanguage(term)) : unwanted(term) || repeats(term)) ||
    !(inSentence || makesKeyword(context, index, term));
  const hasRules = !inSentence && !context.wordList.rules.isEmpty;
  // An alias and its tag become one offer, and the list should still be full.
  const gathered = hasRules ? top + SPARE_ALIASES : top;
  const isRepeat = typed ? () => false : repeatsInProse(index, given);
  const own = complete(index.ranking, {
    file: entry.file,
    given,
    typed,
    top: typed ? gathered : top + SPARE_WORDS,
    language,
    hidden,
  })
    .filter((match) => !isRepeat(match))
    .slice(0, gathered);
  const rivals = own.slice(0, RIVAL_TERMS).map(({ term }) => term);
  const added = newWordsFor(context, entry, { given, language, typed, top }, rivals);
  const offers = merged(
    own.map((match) => index.spelled(match)),
    added,
    gathered,
  );
  if (inSentence) return offers;
  const named = withPeople(context, entry, { given, language, typed }, offers);
  const isUnwanted = (term: string) => (typed ? banned(withoutLanguage(term)) : unwanted(term));
  return (
    hasRules ? ruledOffers(context, entry, named, { given, language, typed, hidden: isUnwanted }) : named
  ).slice(0, top);
}
