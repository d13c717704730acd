/** What the search for copies needs from the files themselves. It is cached by content. */

import type { Entry } from '../../captions/entry';
import { groupBy } from '../../captions/grouping';
import { mediumOf } from '../../protocol/file-kinds';
import type { Store } from '../../store/index';
import { MINIATURE_SIDE } from '../../suggest/audit/copies';
import { samplesIn } from '../indexer/content-key';
import type { ExtractorPool } from '../indexer/extractor-pool';
import type { IndexerContext } from '../indexer/indexer';

export const miniaturesIn = (store: Store) =>
  store.cache.table<Uint8Array>(`${MINIATURE_SIDE}-pixel miniatures`);

/** Of the long files whose samples are those of another: only all their bytes can show that they are copies. */
export const digestsIn = (store: Store) => store.cache.table<string>('digests');

export async function makeFingerprints(
  { sources, store }: IndexerContext,
  entries: Entry[],
  pool: ExtractorPool,
): Promise<void> {
  const [miniatures, digests] = [miniaturesIn(store), digestsIn(store)];
  const files = new Map(entries.flatMap(({ file, content }) => (content ? [[content, file] as const] : [])));
  const bySamples = groupBy([...files.keys()], samplesIn);
  const stored: unknown[] = [];

  async function make(content: string, file: string): Promise<void> {
    const path = sources.pathOf(file);
    let digest = digests.get(content);
    if (!digest && bySamples.get(samplesIn(content))?.length !== 1) {
      digest = await pool.run((each) => each.digestOf(path));
      stored.push(digests.put(content, digest));
    }
    const key = digest ?? content;
    if (mediumOf(file) === 'picture' && !miniatures.get(key))
      stored.push(miniatures.put(key, await pool.run((each) => each.miniature(path, MINIATURE_SIDE))));
  }

  const waiting = files.entries();
  async function work() {
    // A file that has gone or broken since it was indexed is nobody's copy.
    for (const [content, file] of waiting) await make(content, file).catch(() => {});
  }
  await Promise.all(Array.from({ length: pool.capacity }, work));
  await Promise.all(stored);
}
