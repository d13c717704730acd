import { type Caption, cursorAt, styleOf, termOf } from '../captions/index';
import type { Entry } from '../collection/entry';
import { spellingsOf } from '../collection/vocabulary';
import type { Engine } from '../protocol/engine';
import { complete, ghostFor, type Match } from '../suggest/completion';
import { evidenceFor } from '../suggest/evidence';
import { entryAt, withText } from './item-queries';
import type { Session } from './session';
import { bannedAt, dismissedFor } from './unwanted';

const DEFAULT_SUGGESTIONS = 10;

export function keywordQueries(session: Session) {
  const { parts } = session;

  function matches(entry: Entry, caption: Caption, typed: string, top?: number) {
    const part = parts.at(entry.file);
    const banned = bannedAt(session.preferences, entry.file);
    const dismissed = dismissedFor(session.preferences, entry);
    const unasked = (term: string) => dismissed.includes(term) || part.isForeignTrigger(term);
    const hidden = (term: string) => banned(term) || (typed === '' && unasked(term));
    const given = [...spellingsOf(caption).keys()];
    return complete(part.ranking, { file: entry.file, given, typed, top, hidden }).map((match) =>
      part.spelled(match),
    );
  }

  return {
    async suggest(file, { top = DEFAULT_SUGGESTIONS, text } = {}) {
      const entry = parts.items.named(file);
      return matches(entry, withText(entry, text), '', top).map(({ term, confidence }) => ({
        term,
        confidence,
      }));
    },

    async complete(path, text, offset = text.length) {
      const entry = await entryAt(session, path);
      if (!entry) return undefined;
      const cursor = cursorAt(text, offset, styleOf([text]));
      const { start, end, lead, typed } = cursor;
      const fits = ({ term }: Match) => !cursor.inSentence || (typed !== '' && !/[\s_]/.test(term));
      const found = matches(entry, cursor, typed).filter(fits);
      // Nothing says that a keyword should follow a sentence, until the user types a separator.
      const ghost = offset >= end && lead.trim() === '' ? ghostFor(found, typed) : undefined;
      const items = found.map(({ term, confidence, count }) => ({ term, confidence, count }));
      return { start, end, lead, items, ghost: ghost && (typed ? ghost : lead + ghost) };
    },

    async evidence(file, term, top) {
      const entry = parts.items.named(file);
      return evidenceFor(parts.at(entry.file).ranking, entry.file, termOf(term), top);
    },

    async evaluate(within) {
      await session.settled();
      const largest = parts.all.reduce((a, b) =>
        b.collection.entries.size >= a.collection.entries.size ? b : a,
      );
      const part = within === undefined ? largest : parts.at(within);
      const evaluation = await part.analyse((analyst, study) => analyst.evaluate(study));
      return { ...evaluation, weakest: evaluation.weakest.map((weak) => part.spelled(weak)) };
    },
  } satisfies Partial<Engine>;
}
