/** Audits single captions of one collection, in the worker, and keeps what is slow to work out. */
import { setImmediate } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Entry } from '../../captions/entry';
import type { Collection } from '../../collection/collection';
import { spread } from '../../math/index';
import type { Finding } from '../../protocol/audit';
import type { Ranking } from '../../suggest/ranking/ranking';
import type { CollectionIndex } from '../collection-index';
import { derived } from '../derived';
import { captionFileOf } from './finding';
import {
  FEW_CAPTIONS,
  isJudged,
  KeywordAudit,
  type Suspect,
  staysSuspect,
  type TrackRecord,
} from './keywords';
import { SpellingAudit } from './spelling';

const KEPT_RECORDS = 1000;
/** In a larger collection, so many of a term's reference items show whether the rest are worth the time. */
const FIRST_REFERENCES = 8;

const keywordAuditOf = derived(
  (ranking: Ranking, collection: Collection) => new KeywordAudit(collection, ranking),
  ({ method }) => [method.meanings?.revision],
);
const spellingAuditOf = derived(
  (ranking: Ranking, collection: Collection) => new SpellingAudit(collection, ranking),
);

class ItemAudit {
  private readonly records = new LRUCache<string, { basis: string; record: TrackRecord }>({
    max: KEPT_RECORDS,
  });

  constructor(private readonly index: CollectionIndex) {}

  async of(entry: Entry, signal?: AbortSignal): Promise<Finding[]> {
    const findings = spellingAuditOf(this.index.ranking, this.index.collection)
      .of([entry])
      .map((finding): Finding => ({ ...finding, path: captionFileOf(entry, finding.term) }));
    const isDue = () => isJudged(this.index.collection, this.index.ranking, entry);
    if (isDue()) await this.countCompanions(entry, signal);
    // The item may have changed meanwhile.
    if (!isDue()) return findings;
    const { keywords } = this;
    const { missing, suspects } = keywords.examine(entry, ['missing', 'doubtful']);
    findings.push(...missing);
    for (const suspect of suspects) {
      const record = suspect.sighting ? undefined : await this.recordOf(suspect, entry.file, signal);
      if (suspect.sighting || record) findings.push(...keywords.doubtful(entry, suspect, record));
    }
    return findings;
  }

  private get keywords(): KeywordAudit {
    return keywordAuditOf(this.index.ranking, this.index.collection);
  }

  /** Counting the terms that come with each keyword is most of the work, so other queries get in between. */
  private async countCompanions(entry: Entry, signal?: AbortSignal): Promise<void> {
    const { index } = this;
    for (const term of index.collection.vocabulary.termsIn(entry)) {
      await setImmediate(undefined, { signal });
      const token = index.collection.graph.tokenNode('terms', term);
      if (token !== undefined) index.ranking.votes.cooccurrences.itemsOf(token);
    }
  }

  /** Absent where the first part of it clears the suspect. Other queries get in between its items. */
  private async recordOf(suspect: Suspect, file: string, signal?: AbortSignal) {
    const { term } = suspect;
    const references = this.keywords.referencesOf(term);
    const known = this.knownChances(term);
    const chancesOn = async (entries: Entry[]): Promise<TrackRecord> => {
      for (const other of entries.filter((entry) => !known.has(entry.file))) {
        await setImmediate(undefined, { signal });
        known.set(other.file, this.keywords.chances(other, [term]).get(term) ?? 0);
      }
      return new Map(entries.map((entry) => [entry.file, known.get(entry.file) ?? 0]));
    };
    if (this.index.collection.graph.holders('terms') > FEW_CAPTIONS) {
      const others = references.filter((entry) => entry.file !== file);
      const first = await chancesOn(spread(others, FIRST_REFERENCES));
      if (!staysSuspect(suspect, [...first.values()])) return undefined;
    }
    return chancesOn(references);
  }

  /** They hold until the term's count or the tuning changes. */
  private knownChances(term: string): TrackRecord {
    const { index, records } = this;
    const basis = [
      index.count(term),
      index.collection.indexed.drift.of,
      index.scheduler.tuning?.signature,
    ].join();
    const known = records.get(term);
    const record = known?.basis === basis ? known.record : new Map();
    records.set(term, { basis, record });
    return record;
  }
}

export const itemAuditOf = derived((index: CollectionIndex) => new ItemAudit(index));
