import { isCaptioned } from '../../captions/caption';
import { byFile, type Entry } from '../../captions/entry';
import { groupBy, memoised } from '../../captions/grouping';
import { linkInBulk } from '../../collection/bulk-links';
import type { Collection } from '../../collection/collection';
import type { Finding, FindingKind } from '../../protocol/audit';
import { mediumOf } from '../../protocol/file-kinds';
import { isWithin } from '../../scan/scope';
import type { Store } from '../../store/index';
import { CANDIDATES, copiesAmong } from '../../suggest/audit/copies';
import { lookAlikes, outliersAmong } from '../../suggest/audit/outliers';
import type { Fit } from '../../suggest/ranking/method';
import { Ranking } from '../../suggest/ranking/ranking';
import { type CollectionInput, rebuild, withStore } from '../analyst/rebuild';
import { finding } from './finding';
import { digestsIn, miniaturesIn } from './fingerprints';
import { KeywordAudit } from './keywords';
import { SpellingAudit } from './spelling';

/** An item is paired with this many of its better copies, so up to four copies give every pair. */
const MOST_PAIRS = 3;

const pixelsOf = ({ size = [0, 0] }: Entry) => size[0] * size[1];
const wordsOf = ({ keywords, sentences }: Entry) => keywords.length + sentences.length;
const sizeOf = ({ size }: Entry) => size?.join(' × ') ?? 'an unknown size';

/** A document's content is that of one of its languages, which says nothing of the others. */
const isInSeveralFiles = ({ file, origins }: Entry) => mediumOf(file) === 'document' && origins.length > 1;

/** One order for all, so that taking every fix still leaves one of each. */
const worthiestFirst = (a: Entry, b: Entry) =>
  Number(isCaptioned(b)) - Number(isCaptioned(a)) ||
  Number(Boolean(b.companions)) - Number(Boolean(a.companions)) ||
  pixelsOf(b) - pixelsOf(a) ||
  wordsOf(b) - wordsOf(a) ||
  a.file.length - b.file.length ||
  byFile(a, b);

function duplicates({ graph, entries, config }: Collection, own: Entry[], store: Store): Finding[] {
  const digests = digestsIn(store);
  const ranked = own.flatMap(({ content, ...entry }) =>
    content && !isInSeveralFiles(entry) ? [{ ...entry, content: digests.get(content) ?? content }] : [],
  );
  const pictures = ranked.filter(({ file }) => mediumOf(file) === 'picture');
  const identical = groupBy(ranked.sort(worthiestFirst), ({ content }) => content);
  const miniatures = miniaturesIn(store);
  const copies = copiesAmong(
    new Map(pictures.map(({ content, size = [1, 1] }) => [content, size[0] / size[1]])),
    (content) => miniatures.get(content),
    (content) => {
      const item = graph.objectNode(identical.get(content)?.[0].file ?? '');
      const alike = item === undefined || config.regional ? [] : lookAlikes(graph, item);
      return alike
        .slice(0, CANDIDATES)
        .flatMap(({ file }) => entries.get(file)?.content ?? [])
        .map((other) => digests.get(other) ?? other);
    },
    linkInBulk,
  );
  return ranked.flatMap((entry) => {
    const differences = copies.get(entry.content);
    return [entry.content, ...(differences?.keys() ?? [])]
      .flatMap((content) => identical.get(content)?.slice(0, MOST_PAIRS) ?? [])
      .filter((other) => worthiestFirst(other, entry) < 0)
      .sort(worthiestFirst)
      .slice(0, MOST_PAIRS)
      .map((kept) => duplicate(entry, kept, differences?.get(kept.content)));
  });
}

/** With no `difference`, the files are identical. */
function duplicate(entry: Entry, kept: Entry, difference?: number): Finding {
  const { file } = entry;
  const likeness =
    difference === undefined
      ? `It is an exact copy of ${kept.file}.`
      : `It looks like a copy of ${kept.file}, at ${sizeOf(entry)} against ${sizeOf(kept)}.`;
  const keptWords = new Set([...kept.keywords, ...kept.sentences]);
  const saysMore = [...entry.keywords, ...entry.sentences].some((words) => !keptWords.has(words));
  return finding({
    kind: 'duplicate',
    file,
    other: kept.file,
    score: difference === undefined ? 1 : 0.95 - 0.5 * difference ** 2,
    reason: saysMore
      ? `${likeness} Its caption has words that the other lacks, which culling in the workbench keeps.`
      : likeness,
    evidence: [kept.file],
    fix: { label: `Move ${file} to the trash`, trash: [file] },
  });
}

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

/** The analyst's share of an audit: all that needs the graph. */
export function auditCollection(
  input: CollectionInput,
  { within, kinds, fit }: { within: string; kinds: FindingKind[]; fit?: Fit },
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
      suspects: kinds.includes('doubtful') ? audit.suspects(entry) : [],
    }));
  const recordOf = (term: string) =>
    new Map(audit.referencesOf(term).map((entry) => [entry.file, chancesAt(entry).get(term) ?? 0]));
  return judged.flatMap(({ entry, missing, suspects }) => [
    ...missing,
    ...suspects.flatMap((suspect) =>
      audit.doubtful(entry, suspect, suspect.sighting ? undefined : recordOf(suspect.term)),
    ),
  ]);
}
