import { setTimeout } from 'node:timers/promises';
import type { Entry } from '../../scan/entry';
import { sentenceModelFor } from '../sentences/sentence-models';
import type { Session } from '../session';
import { languageFor } from './language';

/** Questions that were waiting for the item go first, and nobody types this soon. */
const PAUSE_MS = 50;

const latest = new WeakMap<Session, Entry>();

/** Does ahead of time what the first keystroke on an item would wait for, unless another item has come since. */
export function prepareFor(session: Session, entry: Entry): void {
  latest.set(session, entry);
  setTimeout(PAUSE_MS, undefined, { ref: false })
    .then(() => {
      if (latest.get(session) !== entry) return;
      const part = session.parts.at(entry.file);
      part.ranking.scores(entry.file, []);
      part.ranking.list.asTyped();
      sentenceModelFor(part, entry.file, languageFor(session, entry));
    })
    // The query that needs this reports what is wrong.
    .catch(() => {});
}
