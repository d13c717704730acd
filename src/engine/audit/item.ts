import { setImmediate } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Entry } from '../../captions/entry';
import type { Collection } from '../../collection/collection';
import type { Finding } from '../../protocol/audit';
import type { Ranking } from '../../suggest/ranking/ranking';
import type { CollectionIndex } from '../collection-index';
import { derived } from '../derived';
import { captionFileOf } from './finding';
import { KeywordAudit, type TrackRecord } from './keywords';
import { SpellingAudit } from './spelling';

const KEPT_RECORDS = 1000;

const keywordAuditOf = derived(
  (ranking: Ranking, collection: Collection) => new KeywordAudit(collection, ranking),
);
const spellingAuditOf = derived(
  (ranking: Ranking, collection: Collection) => new SpellingAudit(collection, ranking),
);

/** Audits single captions of one collection, in the worker, and keeps what is slow to work out. */
export class ItemAudit {
  private readonly records = new LRUCache<string, { basis: string; record: TrackRecord }>({
    max: KEPT_RECORDS,
  });

  constructor(private readonly index: CollectionIndex) {}

  async of(entry: Entry): Promise<Finding[]> {
    const { keywords } = this;
    const findings = spellingAuditOf(this.index.ranking, this.index.collection)
      .of([entry])
      .map((finding): Finding => ({ ...finding, path: captionFileOf(entry, finding.term) }));
    if (!keywords.judges(entry)) return findings;
    findings.push(...keywords.missing(entry));
    for (const suspect of keywords.suspects(entry, keywords.chances(entry)))
      findings.push(...keywords.doubtful(entry, suspect, await this.recordOf(suspect.term)));
    return findings;
  }

  private get keywords(): KeywordAudit {
    return keywordAuditOf(this.index.ranking, this.index.collection);
  }

  /** A record holds until the term's count or the tuning changes. Other queries get in between its witnesses. */
  private async recordOf(term: string): Promise<TrackRecord> {
    const { index, records } = this;
    const basis = [
      index.count(term),
      index.collection.indexed.drift.of,
      index.scheduler.tuning?.signature,
    ].join();
    const known = records.get(term);
    if (known?.basis === basis) return known.record;
    const record: TrackRecord = new Map();
    for (const witness of this.keywords.witnessesOf(term)) {
      record.set(witness.file, this.keywords.chances(witness, [term]).get(term) ?? 0);
      await setImmediate();
    }
    records.set(term, { basis, record });
    return record;
  }
}
