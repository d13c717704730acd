/** What the rules of the tag lists do to the keywords that an item is offered. */
import type { Entry } from '../../captions/entry';
import { groupBy } from '../../captions/grouping';
import { languageOfTerm, withoutLanguage } from '../../captions/language';
import { spellTag, type TagHabits, tagHabitsOf } from '../../captions/tag-lists/habits';
import type { TagRules } from '../../captions/tag-lists/rules';
import { leafOf, termOf } from '../../captions/term';
import type { Collection } from '../../collection/collection';
import { spread } from '../../math/index';
import { fold, matcherFor } from '../../suggest/matching';
import { derived } from '../derived';
import type { QueryContext } from '../query-context';
import type { OfferedTerm } from './offers';

/** What is implied is true, but not everyone writes it down. */
const IMPLIED = 0.9;
/** The chance of a keyword that we wrote, and nobody has reviewed. */
const UNREVIEWED = 0.5;
/** A keyword this likely raises what it implies. The parents of every long shot would crowd the list. */
const LIKELY = 0.2;
/** So many captions show how a collection spells its tags. */
const HABIT_SAMPLE = 500;
/** In a larger collection, the sample is taken again after this many changes. */
const HABIT_LIFE = 20;

const usualHabits = derived(
  ({ entries }: Collection, rules: TagRules) => {
    const own = [...entries.values()].filter(({ source, keywords }) => !source && keywords.length > 0);
    return tagHabitsOf(
      spread(own, HABIT_SAMPLE).map(({ keywords }) => keywords),
      rules,
    );
  },
  (collection, rules) => [
    collection.entries.size > HABIT_SAMPLE
      ? Math.floor(collection.revision / HABIT_LIFE)
      : collection.revision,
    rules,
  ],
);

/** How these keywords of an item are spelled, and where they do not show it, how the collection's are. */
export function habitsAround(
  { collections, wordList: { rules } }: QueryContext,
  { file }: Entry,
  keywords: string[],
): TagHabits {
  return tagHabitsOf([keywords], rules, usualHabits(collections.at(file).collection, rules));
}

interface RuledQuery {
  given: string[];
  language: string;
  typed: string;
  /** Tells the terms that must not be offered. */
  hidden(term: string): boolean;
}

/** A bare leaf is given as every path that the collection has for it, and then says no more than the leaf. */
const namesOf = (given: string[]) =>
  [...groupBy(given, leafOf)].map(([leaf, terms]) => (terms.length === 1 ? terms[0] : leaf));

/** Puts a tag in the place of its alias, which stays below it only if it is typed, and raises what is implied. */
export function ruledOffers(
  context: QueryContext,
  entry: Entry,
  offers: OfferedTerm[],
  query: RuledQuery,
): OfferedTerm[] {
  const { rules } = context.wordList;
  const { language, typed, hidden } = query;
  const index = context.collections.at(entry.file);
  const { vocabulary } = index.collection;
  const given = namesOf(query.given.filter((term) => languageOfTerm(term) === language).map(withoutLanguage));
  const had = new Set(given.map(leafOf));
  if (!typed) for (const name of given) had.add(termOf(rules.canonical(name) ?? name));
  const nameOf = (term: string) => vocabulary.pathOf(vocabulary.meanings(term, language)[0]) ?? term;
  const ruled: OfferedTerm[] = [];

  /** The offer of a tag, in the collection's spelling. */
  function offerOf(tag: string, confidence: number, score: number): OfferedTerm | undefined {
    const [term] = vocabulary.meanings(tag, language);
    if (had.has(termOf(tag)) || hidden(term)) return undefined;
    const count = index.count(term, language);
    if (count > 0) return { term: vocabulary.spelling(term), count, confidence, score };
    const spelled = spellTag(tag, habitsAround(context, entry, entry.keywords));
    return { term: spelled, count, confidence, score, newFrom: 'list' };
  }

  const placeOf = ({ term }: OfferedTerm) => ruled.findIndex((other) => termOf(other.term) === termOf(term));
  const keep = (offer?: OfferedTerm) => offer && placeOf(offer) < 0 && ruled.push(offer);
  for (const offer of offers) {
    const tag = rules.canonical(nameOf(offer.term));
    const better = tag === undefined ? undefined : offerOf(tag, offer.confidence, offer.score);
    if (better)
      keep(typed && !fold(better.term).startsWith(fold(typed)) ? { ...better, alias: offer.term } : better);
    if (typed || (!tag && !had.has(termOf(offer.term)))) keep(offer);
  }

  const fitOf = matcherFor(typed);
  const causes = [
    ...given.map((name) => ({ name, chance: entry.unreviewed?.includes(name) ? UNREVIEWED : 1 })),
    ...ruled.flatMap(({ term, confidence }) =>
      confidence >= LIKELY ? { name: nameOf(term), chance: confidence } : [],
    ),
  ];
  for (const { name, chance } of causes) {
    for (const tag of rules.implied(name)) {
      const offer = offerOf(tag, IMPLIED * chance, IMPLIED * chance * fitOf(fold(tag)));
      if (!offer?.score) continue;
      const place = placeOf(offer);
      if (place >= 0 && ruled[place].score >= offer.score) continue;
      if (place >= 0) ruled.splice(place, 1);
      const below = ruled.findIndex(({ score }) => score < offer.score);
      ruled.splice(below < 0 ? ruled.length : below, 0, offer);
    }
  }
  return ruled;
}
