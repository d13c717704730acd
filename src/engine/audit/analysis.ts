import type { Entry } from '../../captions/entry';
import { memoised } from '../../captions/grouping';
import type { Collection } from '../../collection/collection';
import type { Finding, FindingKind } from '../../protocol/audit';
import { mediumOf } from '../../protocol/file-kinds';
import { isWithin } from '../../scan/scope';
import { outliersAmong } from '../../suggest/audit/outliers';
import type { Fit } from '../../suggest/ranking/method';
import { Ranking } from '../../suggest/ranking/ranking';
import { type CollectionInput, rebuild, withStore } from '../analyst/rebuild';
import { duplicates } from './duplicates';
import { finding } from './finding';
import { KeywordAudit, type TrackRecord } from './keywords';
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

interface AuditRequest {
  within: string;
  kinds: FindingKind[];
  fit?: Fit;
}

/** The analyst's share of an audit: all that needs the graph. */
export function auditCollection(
  input: CollectionInput,
  { within, kinds, fit }: AuditRequest,
): Promise<Finding[]> {
  return withStore(input, (store) => {
    const { collection, method } = rebuild(input, store);
    collection.graph.link();
    const own = input.entries.filter(({ source }) => !source);
    const asked = own.filter(({ file }) => isWithin(file, within));
    const ranking = new Ranking(collection.graph, { ...method, fit: fit ?? method.fit });
    const ofFiles = [
      ...(kinds.includes('duplicate') ? duplicates(collection, own, store) : []),
      ...(kinds.includes('outlier') ? outliers(collection, own) : []),
    ];
    return [
      ...keywordFindings(collection, ranking, asked, kinds),
      ...(kinds.includes('spelling') ? new SpellingAudit(collection, ranking).of(asked) : []),
      ...ofFiles.filter(({ file, other }) => [file, other].some((each) => each && isWithin(each, within))),
    ];
  });
}

function keywordFindings(collection: Collection, ranking: Ranking, entries: Entry[], kinds: FindingKind[]) {
  const audit = new KeywordAudit(collection, ranking);
  const chancesAt = memoised((entry: Entry) => audit.chances(entry));
  // All that concerns one item is asked in a row, while the ranking has its links at hand.
  const judged = entries
    .filter((entry) => audit.judges(entry))
    .map((entry) => ({
      entry,
      missing: kinds.includes('missing') ? audit.missing(entry) : [],
      suspects: kinds.includes('doubtful') ? audit.suspects(entry, chancesAt(entry)) : [],
    }));
  const recordOf = (term: string): TrackRecord =>
    new Map(audit.witnessesOf(term).map((entry) => [entry.file, chancesAt(entry).get(term) ?? 0]));
  return judged.flatMap(({ entry, missing, suspects }) => [
    ...missing,
    ...suspects.flatMap((suspect) => audit.doubtful(entry, suspect, recordOf(suspect.term))),
  ]);
}
