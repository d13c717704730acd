/** The people whom face regions name. They are evidence beside the captions, and no keywords until someone adds them. */

import type { Entry } from '../captions/entry';
import { withoutLanguage } from '../captions/language';
import { leafOf, termOf } from '../captions/term';
import type { Candidate } from '../protocol/guidance';
import { lookAlikes } from '../suggest/audit/outliers';
import { fold, matcherFor } from '../suggest/matching';
import type { CollectionIndex } from './collection-index';
import { tallied } from './derived';

const peopleIn = tallied(
  () => new Map<string, { name: string; files: Set<string> }>(),
  (people, { file, people: names = [] }, change) => {
    for (const name of names) {
      const person = people.get(termOf(name)) ?? { name, files: new Set<string>() };
      if (change > 0) person.files.add(file);
      else person.files.delete(file);
      if (person.files.size > 0) people.set(termOf(name), person);
      else people.delete(termOf(name));
    }
  },
);

/** What a name shares with its keyword, which may be `People|Ada Lovelace`, or in a language's file. */
export const personKey = (keyword: string) => termOf(leafOf(withoutLanguage(keyword)));

/** The person whom a keyword or a text names, with the pictures in which a region names them. */
export const personNamed = ({ collection }: CollectionIndex, text: string) =>
  peopleIn(collection).get(personKey(text));

export const isNamedIn = ({ people }: Entry, keyword: string) =>
  people?.some((name) => termOf(name) === personKey(keyword)) ?? false;

/** The people whose names fit what was typed, those in most pictures first. `fit` is 1 for a match from the beginning. */
export function peopleMatching({ collection }: CollectionIndex, typed: string) {
  const weigh = matcherFor(typed);
  return [...peopleIn(collection).values()]
    .map((person) => ({ ...person, fit: typed ? weigh(fold(person.name)) : 1 }))
    .filter(({ fit }) => fit > 0)
    .sort((a, b) => b.fit - a.fit || b.files.size - a.files.size || (a.name < b.name ? -1 : 1));
}

/** Both are set by hand. Look-alikes share a scene and perhaps no face, so a name from them is never likely. */
const CHANCE = { named: 0.99, mostByLooks: 0.49 };

/** By `personKey`, the chance that each person is in a picture: by its own regions, or else by those of look-alikes. */
export function chancesOfPeople({ collection }: CollectionIndex, entry: Entry): Map<string, number> {
  if (entry.people) return new Map(entry.people.map((name) => [termOf(name), CHANCE.named]));
  const { graph, entries } = collection;
  const item = graph.objectNode(entry.file);
  const chances = new Map<string, number>();
  if (item === undefined || peopleIn(collection).size === 0) return chances;
  graph.linkObject(item);
  for (const { file, likeness } of lookAlikes(graph, item)) {
    if (likeness <= 0) break;
    for (const key of entries.get(file)?.people?.map(termOf) ?? []) {
      const chance = chances.get(key) ?? 0;
      chances.set(key, chance + (CHANCE.mostByLooks - chance) * Math.min(1, likeness) ** 3);
    }
  }
  return chances;
}

/** Adds to the candidates that were `learned` from a name's keyword those that regions point to. */
export function candidatesForPerson(
  index: CollectionIndex,
  name: string,
  entries: Entry[],
  learned: Candidate[],
): Candidate[] {
  const key = personKey(name);
  const byKeyword = new Map(learned.map(({ file, confidence }) => [file, confidence]));
  return entries
    .filter(({ keywords }) => !keywords.some((keyword) => personKey(keyword) === key))
    .map((entry) => ({
      file: entry.file,
      confidence: Math.max(byKeyword.get(entry.file) ?? 0, chancesOfPeople(index, entry).get(key) ?? 0),
    }))
    .filter(({ confidence }) => confidence > 0);
}
