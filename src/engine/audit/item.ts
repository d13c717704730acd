import { setImmediate } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Entry } from '../../captions/entry';
import type { Finding } from '../../protocol/audit';
import type { Ranking } from '../../suggest/ranking/ranking';
import type { CollectionIndex } from '../collection-index';
import { captionFileOf } from './finding';
import { KeywordAudit, type TrackRecord } from './keywords';
import { SpellingAudit } from './spelling';

const KEPT_RECORDS = 1000;

/** Audits single captions of one collection, in the worker, and keeps what is slow to work out. */
export class ItemAudit {
  private state?: { ranking: Ranking; keywords: KeywordAudit; spelling?: SpellingAudit };
  private readonly records = new LRUCache<string, { basis: string; record: TrackRecord }>({
    max: KEPT_RECORDS,
  });

  constructor(private readonly index: CollectionIndex) {}

  async of(entry: Entry): Promise<Finding[]> {
    const { current } = this;
    const { keywords } = current;
    current.spelling ??= new SpellingAudit(this.index.collection, current.ranking);
    const findings = current.spelling
      .of([entry])
      .map((finding): Finding => ({ ...finding, path: captionFileOf(entry, finding.term) }));
    if (!keywords.judges(entry)) return findings;
    findings.push(...keywords.missing(entry));
    for (const suspect of keywords.suspects(entry, keywords.chances(entry)))
      findings.push(...keywords.doubtful(entry, suspect, await this.recordOf(suspect.term)));
    return findings;
  }

  private get current() {
    const { ranking, collection } = this.index;
    if (this.state?.ranking !== ranking)
      this.state = { ranking, keywords: new KeywordAudit(collection, ranking) };
    return this.state;
  }

  /** A record holds until the term's count or the tuning changes. Other queries get in between its witnesses. */
  private async recordOf(term: string): Promise<TrackRecord> {
    const { index, records } = this;
    const basis = [index.count(term), index.collection.drift.of, index.scheduler.tuning?.signature].join();
    const known = records.get(term);
    if (known?.basis === basis) return known.record;
    const record: TrackRecord = new Map();
    for (const witness of this.current.keywords.witnessesOf(term)) {
      record.set(witness.file, this.current.keywords.chances(witness, [term]).get(term) ?? 0);
      await setImmediate();
    }
    records.set(term, { basis, record });
    return record;
  }
}
