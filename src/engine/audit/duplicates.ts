import { isCaptioned } from '../../captions/caption';
import { byFile, type Entry } from '../../captions/entry';
import { groupBy, memoised } from '../../captions/grouping';
import { linkInBulk } from '../../collection/bulk-links';
import type { Collection } from '../../collection/collection';
import type { Finding } from '../../protocol/audit';
import { isPreviewKey, mediumOf } from '../../protocol/file-kinds';
import type { Blob } from '../../store/blobs';
import type { Store } from '../../store/index';
import { CANDIDATES, type CopySearch, copiesAmong } from '../../suggest/audit/copies';
import { lookAlikes } from '../../suggest/audit/outliers';
import { finding } from './finding';
import { digestsIn, miniaturesIn } from './fingerprints';

/** An item is paired with this many of its better copies, so up to four copies give every pair. */
const MOST_PAIRS = 3;

const pixelsOf = ({ size = [0, 0] }: Entry) => size[0] * size[1];
const shapeOf = ({ size = [1, 1] }: Entry) => size[0] / size[1];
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

export function duplicates(
  { graph, entries, config }: Collection,
  own: Entry[],
  store: Store,
  cached: Blob<CopySearch>,
): Finding[] {
  const digests = digestsIn(store);
  const contentOf = memoised(({ content = '' }: Entry) => digests.get(content) ?? content);
  const known = own.filter((entry) => entry.content && !isInSeveralFiles(entry));
  const pictures = known.filter(({ file }) => mediumOf(file) === 'picture');
  const identical = groupBy(known, contentOf);
  for (const group of identical.values()) group.sort(worthiestFirst);
  const miniatures = miniaturesIn(store);
  const search = copiesAmong(
    new Map(pictures.map((entry) => [contentOf(entry), shapeOf(entry)])),
    (content) => miniatures.get(content),
    (content) => {
      const item = graph.objectNode(identical.get(content)?.[0].file ?? '');
      const alike = item === undefined || config.regional ? [] : lookAlikes(graph, item);
      return alike
        .slice(0, CANDIDATES)
        .flatMap(({ file }) => entries.get(file) ?? [])
        .map(contentOf);
    },
    linkInBulk,
    cached.get(),
  );
  cached.put(search);
  const copies = new Map<string, Map<string, number>>();
  for (const [a, b, difference] of search.pairs) {
    copies.set(a, (copies.get(a) ?? new Map()).set(b, difference));
    copies.set(b, (copies.get(b) ?? new Map()).set(a, difference));
  }
  return known.flatMap((entry) => {
    const differences = copies.get(contentOf(entry));
    return [contentOf(entry), ...(differences?.keys() ?? [])]
      .flatMap((content) => identical.get(content)?.slice(0, MOST_PAIRS) ?? [])
      .filter((other) => worthiestFirst(other, entry) < 0)
      .sort(worthiestFirst)
      .slice(0, MOST_PAIRS)
      .map((kept) => duplicate(entry, kept, differences?.get(contentOf(kept))));
  });
}

/** With no `difference`, the files have one content key. */
function duplicate(entry: Entry, kept: Entry, difference?: number): Finding {
  const { file } = entry;
  const sameness = isPreviewKey(entry.content ?? '') ? 'has the size and the preview' : 'is an exact copy';
  const likeness =
    difference === undefined
      ? `It ${sameness} of ${kept.file}.`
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
