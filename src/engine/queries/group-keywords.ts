import { bareTerm, languageOfTerm } from '../../captions/language';
import type { Entry } from '../../collection/entry';
import { commonest } from '../../collection/grouping';
import type { GroupKeywords } from '../../protocol/workbench';
import { spread } from '../../suggest/item-graph';
import type { Session } from '../session';
import { languageFor } from './language';
import { bannedAt, dismissedFor } from './unwanted';

/** Each costs a walk, so a larger group is judged by this many of its items. */
const MOST_ASKED = 12;

/** How many of the entries have each term, the commonest first. Languages that share a word count as one. */
export function countTerms(parts: Session['parts'], entries: Entry[]): GroupKeywords['keywords'] {
  const had = new Map<string, { term: string; count: number; last?: Entry }>();
  for (const entry of entries) {
    const { vocabulary } = parts.at(entry.file).collection;
    entry.keywords.forEach((keyword, at) => {
      const term = vocabulary.termOf(entry.paths?.[at] ?? keyword);
      let tally = had.get(bareTerm(term));
      if (!tally) {
        tally = {
          term: parts.at(entry.file).count(term) > 0 ? vocabulary.spelling(term) : keyword,
          count: 0,
        };
        had.set(bareTerm(term), tally);
      }
      if (tally.last !== entry) tally.count++;
      tally.last = entry;
    });
  }
  return [...had.values()].map(({ term, count }) => ({ term, count })).sort((a, b) => b.count - a.count);
}

/** A suggestion's confidence is its mean chance among the items that lack it, in the language that most have. */
export function groupKeywords(session: Session, entries: Entry[], top: number): GroupKeywords {
  const { parts, preferences } = session;
  const asked = spread(entries, MOST_ASKED);
  const language = commonest(asked.map((entry) => languageFor(session, entry)))?.value;
  const chances = new Map<string, { spelling: string; sum: number }>();
  const holders = new Map<string, number>();
  for (const entry of asked) {
    const part = parts.at(entry.file);
    const { vocabulary } = part.collection;
    const given = vocabulary.termsIn(entry);
    for (const term of new Set(given)) holders.set(term, (holders.get(term) ?? 0) + 1);
    const banned = bannedAt(preferences, entry.file);
    const dismissed = dismissedFor(preferences, entry);
    const { ranking } = part;
    ranking.scores(entry.file, given).forEach((chance, place) => {
      const term = ranking.terms[place];
      if (chance <= 0 || languageOfTerm(term) !== language) return;
      if (dismissed.includes(bareTerm(term)) || banned(bareTerm(term)) || part.isForeignTrigger(term)) return;
      const known = chances.get(term) ?? { spelling: vocabulary.spelling(term), sum: 0 };
      known.sum += Math.min(1, chance);
      chances.set(term, known);
    });
  }

  return {
    keywords: countTerms(parts, entries),
    suggestions: [...chances]
      .map(([term, { spelling, sum }]) => ({
        term: spelling,
        confidence: sum / (asked.length - (holders.get(term) ?? 0)),
      }))
      .sort((a, b) => b.confidence - a.confidence)
      .slice(0, top),
  };
}
