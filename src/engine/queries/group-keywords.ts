import { setImmediate } from 'node:timers/promises';
import { withoutLanguage } from '../../captions/language';
import { LARGE } from '../../collection/snapshot';
import type { GroupKeywords } from '../../protocol/workbench';
import type { Entry } from '../../scan/entry';
import { commonest } from '../../scan/grouping';
import { complete } from '../../suggest/completion';
import { spread } from '../../suggest/item-graph';
import type { Session } from '../session';
import { languageFor } from './language';
import { countTerms } from './term-counts';
import { bannedAt, dismissedFor } from './unwanted';

/** Each costs a walk, so a larger group is judged by this many of its items. */
const MOST_ASKED = 12;
/** In a large collection a walk takes twice as long. */
const MOST_ASKED_IN_LARGE = 5;
/** A term is weighed for the group if it is within so many places of the suggestions for one of its items. */
const SHORTLIST = 100;

/** A suggestion's confidence is its mean chance among the items that lack it, in the language that most have. */
export async function groupKeywords(session: Session, entries: Entry[], top: number): Promise<GroupKeywords> {
  const { parts } = session;
  const keywords = countTerms(parts, entries);
  const asked = spread(entries, parts.items.entries.size > LARGE ? MOST_ASKED_IN_LARGE : MOST_ASKED);
  const language = commonest(asked.map((entry) => languageFor(session, entry)))?.value;
  const judged: ReturnType<typeof judge>[] = [];
  for (const entry of asked) {
    judged.push(judge(session, entry, top, language));
    // Other queries get a turn.
    await setImmediate();
  }
  const meanChance = (term: string) => {
    const lacking = judged.filter(({ given }) => !given.includes(term));
    return lacking.reduce((sum, { chanceOf }) => sum + chanceOf(term), 0) / lacking.length;
  };

  return {
    keywords,
    suggestions: [...new Map(judged.flatMap(({ shortlist }) => shortlist))]
      .map(([term, part]) => ({ term, part, confidence: meanChance(term) }))
      .sort((a, b) => b.confidence - a.confidence)
      .slice(0, top)
      .map(({ term, part, confidence }) => part.spelled({ term, confidence })),
  };
}

function judge({ parts, preferences }: Session, entry: Entry, top: number, language?: string) {
  const part = parts.at(entry.file);
  const { ranking } = part;
  const given = part.collection.vocabulary.termsIn(entry);
  const banned = bannedAt(preferences, entry.file);
  const dismissed = dismissedFor(preferences, entry);
  const hidden = (term: string) =>
    dismissed.includes(withoutLanguage(term)) || banned(withoutLanguage(term)) || part.isForeignTrigger(term);
  const scores = ranking.scores(entry.file, given);
  return {
    given,
    shortlist: complete(ranking, { file: entry.file, given, top: top + SHORTLIST, language, hidden }).map(
      ({ term }) => [term, part] as const,
    ),
    chanceOf: (term: string) => (hidden(term) ? 0 : Math.min(1, scores[ranking.placeOf(term)] ?? 0)),
  };
}
