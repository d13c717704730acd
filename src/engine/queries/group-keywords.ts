import { setImmediate } from 'node:timers/promises';
import type { Entry } from '../../captions/entry';
import { commonestText } from '../../captions/grouping';
import { LARGE } from '../../collection/snapshot';
import { spread } from '../../math/index';
import type { GroupKeywords } from '../../protocol/workbench';
import { complete } from '../../suggest/completion';
import type { QueryContext } from '../query-context';
import { languageFor } from './language';
import { unwantedFor } from './never-suggest';
import { countTerms } from './vocabulary-queries';

/** Each costs a walk, so a larger group is judged by this many of its items. */
const MOST_ASKED = 12;
/** In a large collection a walk takes twice as long. */
const MOST_ASKED_IN_LARGE = 5;
/** A term is weighed for the group if it is within so many places of the suggestions for one of its items. */
const SHORTLIST = 100;

/** A suggestion's confidence is its mean chance among the items that lack it, in the language that most have. */
export async function groupKeywords(
  context: QueryContext,
  entries: Entry[],
  top: number,
): Promise<GroupKeywords> {
  const { collections } = context;
  const keywords = countTerms(collections, entries);
  const asked = spread(entries, collections.items.entries.size > LARGE ? MOST_ASKED_IN_LARGE : MOST_ASKED);
  const language = commonestText(asked.map((entry) => languageFor(context, entry)))?.value;
  const judged: ReturnType<typeof judge>[] = [];
  for (const entry of asked) {
    judged.push(judge(context, entry, top, language));
    // Other queries may run in between.
    await setImmediate();
  }
  const meanChance = (term: string) => {
    const lacking = judged.filter(({ given }) => !given.includes(term));
    return lacking.reduce((sum, { chanceOf }) => sum + chanceOf(term), 0) / lacking.length;
  };

  return {
    keywords,
    suggestions: [...new Map(judged.flatMap(({ shortlist }) => shortlist))]
      .map(([term, index]) => ({ term, index, confidence: meanChance(term) }))
      .sort((a, b) => b.confidence - a.confidence)
      .slice(0, top)
      .map(({ term, index, confidence }) => index.spelled({ term, confidence })),
  };
}

function judge(context: QueryContext, entry: Entry, top: number, language?: string) {
  const index = context.collections.at(entry.file);
  const { ranking } = index;
  const given = index.collection.vocabulary.termsIn(entry);
  const hidden = unwantedFor(context, entry);
  const scores = ranking.scores(entry.file, given);
  return {
    given,
    shortlist: complete(ranking, { file: entry.file, given, top: top + SHORTLIST, language, hidden }).map(
      ({ term }) => [term, index] as const,
    ),
    chanceOf: (term: string) => (hidden(term) ? 0 : Math.min(1, scores[ranking.idOf(term)] ?? 0)),
  };
}
