import type { Entry } from '../../captions/entry';
import type { Collection } from '../../collection/collection';
import type { AuditProgress, Finding, FindingKind } from '../../protocol/audit';
import { mediumOf } from '../../protocol/file-kinds';
import { isWithin } from '../../scan/scope';
import { outliersAmong } from '../../suggest/audit/outliers';
import type { Fit } from '../../suggest/ranking/method';
import { Ranking } from '../../suggest/ranking/ranking';
import { type CollectionInput, rebuild, withStore } from '../analyst/rebuild';
import { auditCacheOf } from './audit-cache';
import { duplicates } from './duplicates';
import { finding } from './finding';
import { KEYWORD_KINDS, KeywordChecks } from './keyword-checks';
import { isJudged } from './keywords';
import { SpellingAudit } from './spelling';

const REASONS = {
  picture: 'It looks like no other picture of the collection.',
  sound: 'It sounds like no other sound of the collection.',
  clip: 'It looks like no other clip of the collection.',
  document: 'It is about something that no other document of the collection is.',
};

function outliers({ graph, config }: Collection, own: Entry[]): Finding[] {
  const files = config.regional ? [] : own.map(({ file }) => file);
  return outliersAmong(graph, files).map(({ file, score, nearest }) =>
    finding({
      kind: 'outlier',
      file,
      score,
      reason: REASONS[mediumOf(file)],
      evidence: nearest,
      // A stray file in a data set is litter. A page on a new subject is somebody's work.
      fix: mediumOf(file) === 'document' ? undefined : { label: `Move ${file} to the trash`, trash: [file] },
    }),
  );
}

export interface AuditRequest {
  within: string;
  kinds: FindingKind[];
  fit?: Fit;
}

/** What the analyst needs of the worker during an audit. */
export interface AuditHost {
  /** Hears each finding once. */
  found(progress: AuditProgress): Promise<void>;
  /** Resolves once the pictures' fingerprints are in the store. */
  fingerprinted(): Promise<void>;
}

/** The analyst's share of an audit: all that needs the graph. What is quickest to find comes first. */
export async function auditCollection(
  input: CollectionInput,
  { within, kinds, fit }: AuditRequest,
  host: AuditHost,
): Promise<void> {
  await withStore(input, async (store) => {
    const { collection, method } = rebuild(input, store);
    collection.graph.link();
    const own = collection.sorted().filter(({ source }) => !source);
    const asked = own.filter(({ file }) => isWithin(file, within));
    const ranking = new Ranking(collection.graph, { ...method, fit: fit ?? method.fit });
    const isAsked = ({ file, other }: Finding) =>
      [file, other].some((each) => each && isWithin(each, within));

    if (kinds.includes('spelling'))
      await host.found({ findings: new SpellingAudit(collection, ranking).of(asked) });
    if (kinds.includes('outlier')) await host.found({ findings: outliers(collection, own).filter(isAsked) });
    const ofKeywords = KEYWORD_KINDS.filter((kind) => kinds.includes(kind));
    const judged = ofKeywords.length > 0 ? asked.filter((entry) => isJudged(collection, ranking, entry)) : [];
    if (judged.length > 0) {
      const checks = new KeywordChecks(input, collection);
      for (const progress of checks.run(ranking, judged, ofKeywords)) await host.found(progress);
    }
    if (!kinds.includes('duplicate')) return;
    await host.fingerprinted();
    const copies = duplicates(collection, own, store, auditCacheOf(input, 'copies'));
    await host.found({ findings: copies.filter(isAsked) });
  });
}
