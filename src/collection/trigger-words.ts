import { type Entry, spellingsOf } from '../captions/entry';
import { groupBy } from '../captions/grouping';

const FEWEST_CAPTIONS = 5;
const LEADING_SHARE = 0.9;

/** The terms that lead nearly every caption of one source, each with the number of all entries that have it. */
export function triggerWords(entries: Entry[]): Map<string, number> {
  const captions = entries.map((entry) => ({ source: entry.source, terms: [...spellingsOf(entry).keys()] }));
  const triggers = new Map<string, number>();
  for (const group of groupBy(captions, ({ source }) => source).values()) {
    const leads = group.map(({ terms }) => terms[0]);
    // A term that leads more than half of the captions is in the middle once they are sorted.
    const candidate = leads.sort()[leads.length >> 1];
    const leading = leads.filter((lead) => lead === candidate).length;
    if (leads.length < FEWEST_CAPTIONS || leading < LEADING_SHARE * leads.length) continue;
    triggers.set(candidate, captions.filter(({ terms }) => terms.includes(candidate)).length);
  }
  return triggers;
}
