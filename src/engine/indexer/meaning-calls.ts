import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { attempt } from '../../captions/attempt';
import { encodeMeaning, type MeaningCode } from '../../collection/meaning-table';
import type { VectorCache } from '../../collection/vector-cache';
import { normalise } from '../../math/index';
import { entryOf } from '../../models/registry';
import { freeMemory } from '../../models/resources';
import { isPreviewKey } from '../../protocol/file-kinds';
import type { PreparedModel } from '../../protocol/models';
import { AbortableCalls, sendAbortable } from '../../protocol/transport';
import { stampOf, statFile } from '../../scan/files';
import type { Store } from '../../store/index';
import { Crash } from '../process/rpc';
import { ExtractorPool, markFailed } from './extractor-pool';
import type { IndexerContext } from './indexer';

export type MeaningCalls = ReturnType<typeof meaningsFor>['calls'];

/** One process for so much free memory, of which it takes about 300 MB. */
const BYTES_PER_PROCESS = 1e9;

export const processesForMeanings = () =>
  Math.min(availableParallelism(), Math.ceil(freeMemory() / BYTES_PER_PROCESS));

/** The cache's meanings of items by their content, or of prompts by their text. */
export const meaningsIn = ({ cache }: Store, cacheKey: string, kind: 'items' | 'prompts') =>
  cache.table<MeaningCode>(`${cacheKey} ${kind}`);

/** Computes and caches meanings, in processes of their own, so that a failure costs the small model nothing. */
export function meaningsFor({ options, store, sources, gpu }: IndexerContext, vectors: VectorCache) {
  const pictures = new ExtractorPool(() => false, options.background, processesForMeanings(), gpu);
  // All text runs here, so its tower is loaded once. So does the item in front, which must not give way to indexing.
  const foreground = new ExtractorPool(() => false, false, 1, gpu);
  const abortable = new AbortableCalls();
  const tableOf = ({ cacheKey }: PreparedModel, kind: 'items' | 'prompts') =>
    meaningsIn(store, cacheKey, kind);

  /** The next opening checks the model's files, and builds damaged ones again. */
  const blame = (model: PreparedModel) => (error: Error) => {
    markFailed(model);
    const remedy = error instanceof Crash ? ' It may have too little memory.' : '';
    throw new Error(`The ${entryOf(model.id).title} stopped. ${error.message.replace(/\.?$/, '.')}${remedy}`);
  };

  /** A RAW file whose key is the hash of all its bytes is not read whole to check that. */
  const stillHas = (path: string, content: string, seen: string) =>
    seen === content ||
    (isPreviewKey(seen) && attempt(() => vectors.contentOf(path, stampOf(statFile(path)))) === content);

  const calls = {
    cachedMeanings(model: PreparedModel, kind: 'items' | 'prompts', keys: string[]) {
      const table = tableOf(model, kind);
      return keys.map((key) => table.get(key));
    },

    /** Absent if the file cannot be read now, or no longer has that content. With no content, of any file. */
    async embedItem(model: PreparedModel, file: string, content: string | undefined, urgent: boolean) {
      const path = content ? sources.pathOf(file) : resolve(options.folder, file);
      const tools = { model, ffmpeg: options.ffmpeg };
      const seen = await (urgent ? foreground : pictures)
        .run((extractor) => extractor.embedFile(path, tools, urgent), urgent)
        .catch(blame(model));
      if (!seen || (content && !stillHas(path, content, seen.content))) return undefined;
      const code = encodeMeaning(seen.meaning);
      if (content) void tableOf(model, 'items').put(content, code);
      return code;
    },

    /** Absent for a prompt that the model refuses. */
    async embedPrompt(model: PreparedModel, prompt: string, urgent: boolean) {
      const embedded = await foreground
        .run((extractor) => extractor.embedText(model, prompt, urgent), urgent)
        .catch(blame(model));
      if (typeof embedded === 'string') return undefined;
      const code = encodeMeaning(embedded);
      void tableOf(model, 'prompts').put(prompt, code);
      return code;
    },

    embedText: (model: PreparedModel, text: string, id?: number) =>
      abortable.run(id, async (signal) => {
        const cached = tableOf(model, 'prompts').get(text);
        if (cached) return normalise(new Float32Array(cached));
        const embedded = await foreground
          .run(
            async ({ embedText, abort }) =>
              sendAbortable(signal, (id) => embedText(model, text, true, id), abort),
            true,
          )
          .catch((error) => (signal?.aborted ? Promise.reject(error) : blame(model)(error)));
        if (typeof embedded === 'string') throw new Error(embedded);
        return embedded;
      }),
    standIns: (model: PreparedModel, words: string[]) =>
      foreground.run((extractor) => extractor.poolTokenEmbeddings(model, words), false).catch(blame(model)),
    abortEmbedding: (id: number) => abortable.abort(id),
  };
  return { calls, close: () => Promise.all([pictures.close(), foreground.close()]) };
}
