import { bareTerm } from '../../captions/language';
import type { Entry } from '../../collection/entry';
import { commonest } from '../../collection/grouping';
import type { GroupKeywords } from '../../protocol/workbench';
import { complete } from '../../suggest/completion';
import { spread } from '../../suggest/item-graph';
import type { Part } from '../part';
import type { Session } from '../session';
import { languageFor } from './language';
import { bannedAt, dismissedFor } from './unwanted';

/** Each costs a walk, so a larger group is judged by this many of its items. */
const MOST_ASKED = 12;
/** A term is weighed for the group if it is within so many places of the suggestions for one of its items. */
const SHORTLIST = 100;

interface Tally {
  term: string;
  count: number;
  /** The entry that counted last. */
  last: number;
}

/** How many of the entries have each term, the commonest first. Languages that share a word count as one. */
export function countTerms(parts: Session['parts'], entries: Entry[]): GroupKeywords['keywords'] {
  const had = new Map<string, Tally>();
  // A collection has far fewer spellings than keywords.
  const bySpelling = new Map<Part, Map<string, Tally>>();
  function tallyFor(part: Part, spelling: string, keyword: string): Tally {
    const term = part.termOf(spelling);
    const tally = had.get(bareTerm(term)) ?? {
      term: part.count(term) > 0 ? part.collection.vocabulary.spelling(term) : keyword,
      count: 0,
      last: -1,
    };
    had.set(bareTerm(term), tally);
    bySpelling.get(part)?.set(spelling, tally) ?? bySpelling.set(part, new Map([[spelling, tally]]));
    return tally;
  }
  const [only, another] = parts.all;
  entries.forEach(({ file, keywords, paths }, index) => {
    const part = another ? parts.at(file) : only;
    const known = bySpelling.get(part);
    for (let at = 0; at < keywords.length; at++) {
      const spelling = paths?.[at] ?? keywords[at];
      const tally = known?.get(spelling) ?? tallyFor(part, spelling, keywords[at]);
      if (tally.last !== index) tally.count++;
      tally.last = index;
    }
  });
  return [...had.values()].map(({ term, count }) => ({ term, count })).sort((a, b) => b.count - a.count);
}

/** A suggestion's confidence is its mean chance among the items that lack it, in the language that most have. */
export function groupKeywords(session: Session, entries: Entry[], top: number): GroupKeywords {
  const { parts, preferences } = session;
  const asked = spread(entries, MOST_ASKED);
  const language = commonest(asked.map((entry) => languageFor(session, entry)))?.value;
  const judged = asked.map((entry) => {
    const part = parts.at(entry.file);
    const { ranking } = part;
    const given = part.collection.vocabulary.termsIn(entry);
    const banned = bannedAt(preferences, entry.file);
    const dismissed = dismissedFor(preferences, entry);
    const hidden = (term: string) =>
      dismissed.includes(bareTerm(term)) || banned(bareTerm(term)) || part.isForeignTrigger(term);
    const scores = ranking.scores(entry.file, given);
    return {
      given,
      shortlist: complete(ranking, { file: entry.file, given, top: top + SHORTLIST, language, hidden }).map(
        ({ term }) => [term, part] as const,
      ),
      chanceOf: (term: string) => (hidden(term) ? 0 : Math.min(1, scores[ranking.placeOf(term)] ?? 0)),
    };
  });
  const meanChance = (term: string) => {
    const lacking = judged.filter(({ given }) => !given.includes(term));
    return lacking.reduce((sum, { chanceOf }) => sum + chanceOf(term), 0) / lacking.length;
  };

  return {
    keywords: countTerms(parts, entries),
    suggestions: [...new Map(judged.flatMap(({ shortlist }) => shortlist))]
      .map(([term, part]) => ({ term, part, confidence: meanChance(term) }))
      .sort((a, b) => b.confidence - a.confidence)
      .slice(0, top)
      .map(({ term, part, confidence }) => part.spelled({ term, confidence })),
  };
}
