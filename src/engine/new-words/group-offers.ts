import { setImmediate } from 'node:timers/promises';
import type { Entry } from '../../captions/entry';
import { commonestText } from '../../captions/grouping';
import type { Suggestion } from '../../protocol/engine';
import { languageFor } from '../queries/language';
import { unwantedFor } from '../queries/never-suggest';
import type { QueryContext } from '../query-context';
import { offersFor } from './offers';

/** A term is weighed for the group if it is within so many places of the suggestions for one of its items. */
const SHORTLIST = 100;

/** A suggestion's confidence is its mean chance among the items that lack it, in the language that most have. */
export async function suggestionsForAll(
  context: QueryContext,
  entries: Entry[],
  top: number,
): Promise<Suggestion[]> {
  const language = commonestText(entries.map((entry) => languageFor(context, entry)))?.value ?? '';
  const judged: ReturnType<typeof judge>[] = [];
  for (const entry of entries) {
    judged.push(judge(context, entry, top, language));
    // Other queries may run in between.
    await setImmediate();
  }
  return [...new Map(judged.flatMap(({ offers }) => [...offers]))]
    .map(([key, { term, newFrom }]) => {
      const lacking = judged.filter(({ given }) => !given.includes(key));
      const confidence = lacking.reduce((sum, { chanceOf }) => sum + chanceOf(key), 0) / lacking.length;
      return { term, confidence, ...(newFrom && { newFrom }) };
    })
    .sort((a, b) => b.confidence - a.confidence)
    .slice(0, top);
}

function judge(context: QueryContext, entry: Entry, top: number, language: string) {
  const index = context.collections.at(entry.file);
  const { ranking } = index;
  const given = index.collection.vocabulary.termsIn(entry);
  const hidden = unwantedFor(context, entry);
  const scores = ranking.scores(entry.file, given);
  const offered = offersFor(context, entry, { given, language, top: top + SHORTLIST });
  const offers = new Map(offered.map((offer) => [index.termOf(offer.term, language), offer]));
  return {
    given,
    offers,
    chanceOf: (term: string) =>
      offers.get(term)?.confidence ?? (hidden(term) ? 0 : Math.min(1, scores[ranking.idOf(term)] ?? 0)),
  };
}
