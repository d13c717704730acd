import type { Entry } from '../../captions/entry';
import { termMatcher } from '../../captions/index';
import { withoutLanguage } from '../../captions/language';
import { isWithin } from '../../scan/scope';
import type { Preferences } from '../../user-data/preferences';
import { inFolder, type Queries, type QueryContext } from '../query-context';

export function ruleQueries({ collections, indexer }: QueryContext) {
  return {
    dismiss: (file, terms, dismissed = true) =>
      indexer.dismiss(
        collections.items.named(file).file,
        [terms].flat().map((term) => collections.at(file).storedTerm(term)),
        dismissed,
      ),
    rules: () => indexer.rules(),
    setRules: (directory, rules) => indexer.setRules(inFolder(directory), rules),
  } satisfies Queries;
}

export function dismissedFor({ dismissals }: Preferences, { file, content }: Entry): string[] {
  return [...new Set([...(dismissals.get(file) ?? []), ...(dismissals.get(content ?? file) ?? [])])];
}

/** The terms that an item is not offered unasked: never suggested, dismissed, or another folder's trigger word. */
export function unwantedFor(
  { collections, preferences }: QueryContext,
  entry: Entry,
): (term: string) => boolean {
  const index = collections.at(entry.file);
  const banned = neverSuggestedAt(preferences, entry.file);
  const dismissed = dismissedFor(preferences, entry);
  return (term) =>
    dismissed.includes(withoutLanguage(term)) ||
    banned(withoutLanguage(term)) ||
    index.isForeignTrigger(term);
}

/** The never-suggest lists of the directories around a file. */
export function neverPatternsAt({ rules, inherited }: Preferences, file: string): string[] {
  const around = [...rules].filter(([directory]) => isWithin(file, directory));
  return [...inherited.never, ...around.flatMap(([, { never }]) => never)];
}

export const neverSuggestedAt = (preferences: Preferences, file: string): ((term: string) => boolean) =>
  termMatcher(neverPatternsAt(preferences, file));
