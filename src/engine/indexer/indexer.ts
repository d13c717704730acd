import { resolve } from 'node:path';
import type { FeatureConfig } from '../../collection/feature-config';
import type { ItemFeatures } from '../../collection/snapshot';
import { VectorCache } from '../../collection/vector-cache';
import type { GpuRunner } from '../../models/inference';
import { writingThreads } from '../../models/smolvlm/writing-model';
import type { EngineOptions } from '../../protocol/engine';
import type { Search } from '../../protocol/search';
import type { BatchAnswer } from '../../protocol/sentences';
import { Catalogues } from '../../scan/catalogues';
import { DocumentCache } from '../../scan/documents/appearances';
import type { FetchAll } from '../../scan/drive/read-ahead';
import { reasonOf, statFile } from '../../scan/files';
import { namesBeside } from '../../scan/pairing/file-names';
import { openStore, type Store } from '../../store/index';
import { ExportLog } from '../../user-data/export-log';
import { PreferenceStore } from '../../user-data/preferences';
import { Reviews } from '../../user-data/reviews';
import { SearchLog } from '../../user-data/search-log';
import { auditCalls } from '../audit/files';
import { Gpu } from '../gpu/gpu';
import { ImportQueue } from '../imported/import-queue';
import { BlockingThread } from '../process/blocking-thread';
import { documentParser } from '../process/programs';
import { ChangeFeed, type Report } from './change-feed';
import { type ExtractionContext, ExtractionQueue } from './extraction-queue';
import { Tidying, watchStore } from './housekeeping';
import { meaningsFor } from './meaning-calls';
import { NotedRaws } from './noted-raws';
import { scanCacheKeyOf } from './scan-cache-key';
import { Thumbnails } from './thumbnails';
import { writingFor } from './writing';

export type Indexer = ReturnType<typeof openIndexer>;

/** What the indexer's parts share. */
export interface IndexerContext {
  options: EngineOptions;
  store: Store;
  sources: Catalogues;
  preferences: PreferenceStore;
  reviews: Reviews;
  gpu?: Gpu;
}

/**
 * Everything that touches a collection's files or the store. Whatever a call changes is reported before
 * the call returns, so the worker's next answer has it.
 */
export function openIndexer(options: EngineOptions, layout: FeatureConfig, send: (report: Report) => void) {
  const store = openStore(options.store);
  const vectors = new VectorCache(store, layout);
  const fetching = new BlockingThread('fetch');
  const sources = new Catalogues(options, {
    scans: scanCacheKeyOf(options, layout),
    documents: new DocumentCache(store, (path, text) => documentParser().picturesShown(path, text)),
    exports: new ExportLog(store.userData),
    vectors: options.captionsOnly ? undefined : vectors,
    fetchAll: ((kind, requests) => fetching.call(kind, requests) ?? []) as FetchAll,
  });
  const catalogue = sources.own;
  const preferences = new PreferenceStore(store.userData, options.folder);
  const reviews = new Reviews(store.userData, options.folder);
  const gpu = options.gpu
    ? new Gpu({ background: options.background, changed: () => reporter.now() })
    : undefined;
  const context = { options, store, sources, preferences, reviews, gpu };
  const searches = new SearchLog(store.userData, options.folder, catalogue.entries);
  const answers = store.cache.table<BatchAnswer>('written captions');
  const { background, lazyIndexing, ffmpeg } = options;
  const tools = { regional: layout.regional, model: layout.model, encoding: layout.encoding, ffmpeg };
  const setting: ExtractionContext = {
    background,
    lazyIndexing,
    tools,
    sources,
    vectors,
    noted: new NotedRaws(store, options.folder, vectors),
    gpu,
    report: (changes) => reporter.soon(changes),
  };
  const queue = layout.imported ? new ImportQueue(setting, layout.imported) : new ExtractionQueue(setting);
  const thumbnails = new Thumbnails(store.cache, (source, size) =>
    queue.pool.foreground.run((extractor) => extractor.shrink(source, size, tools), true),
  );
  const meanings = meaningsFor(context, vectors);
  const tidying = new Tidying(context, queue);
  const reporter: ChangeFeed = new ChangeFeed(context, queue, (report) => {
    send(report);
    tidying.soon();
  });
  process.on('message', () => tidying.soon());
  const { recover, finished, calls } = writingFor(context, reporter);

  /** Runs a job on any file, ahead of indexing. */
  async function atOnce<Result>(
    file: string,
    path: string,
    job: Parameters<typeof queue.pool.run<Result>>[0],
  ) {
    try {
      statFile(path);
      return await queue.pool.run(job, true);
    } catch (error) {
      throw new Error(`${file}: ${reasonOf(error)}`);
    }
  }

  return {
    ...calls,
    ...meanings.calls,
    ...auditCalls(context, queue.pool, reporter),

    /**
     * Reports how the folder differs from the remembered scan that the worker has. If another process has replaced
     * that meanwhile, it reports every item, and returns them so that the worker can drop any others.
     */
    async scan(remembered: string): Promise<string[] | undefined> {
      reporter.noteRestored(await recover());
      // With the rules, the worker can build its graph while we look at the disk.
      reporter.now();
      const { since, ...changes } = catalogue.scan();
      const all = since === remembered ? undefined : [...catalogue.entries.keys()];
      reporter.touch(all ?? reviews.candidates(catalogue.entries));
      reporter.now(changes);
      watchStore(options, () => reporter.now(), finished);
      return all;
    },
    refresh: (paths: string[]) => reporter.now(sources.refresh(paths)),
    startFrom: (directory: string) => reporter.now(catalogue.startFrom(directory)),

    /** The disk is asked again, since a file may be opened before its making has been reported. */
    pictureFor(path: string) {
      reporter.now(catalogue.refresh(namesBeside(path)));
      return catalogue.pictureFor(path);
    },
    styleAt: (file: string) => catalogue.conventions.styleAt(file),

    setPaused: (paused: boolean) => queue.setPaused(paused),
    async rush(file: string) {
      await queue.rush(file);
      reporter.now();
    },
    thumbnail: (file: string, size: number) => thumbnails.of(sources.pathOf(file), size),
    listen(file: string, start: number, seconds: number) {
      const path = sources.pathOf(file);
      return atOnce(file, path, (extractor) => extractor.listen(path, start, seconds, tools));
    },
    frame(file: string, at: number, size: number) {
      const path = sources.pathOf(file);
      return atOnce(file, path, (extractor) => extractor.frame(path, at, size, tools));
    },

    /** Of any file, also one outside the folder. */
    keyFrameFiles(file: string) {
      const path = resolve(options.folder, file);
      return atOnce(file, path, (extractor) => extractor.keyFrameFiles(path, tools));
    },

    /** Items whose vectors have left the cache are queued again. */
    describe(items: { file: string; content: string }[]): ItemFeatures[] {
      const lost: string[] = [];
      const described = items.flatMap(({ file, content }) => {
        const description = vectors.get(content);
        if (!description) lost.push(file);
        return description ? [{ file, content, description }] : [];
      });
      if (lost.length > 0) reporter.now(sources.unsettle(lost));
      return described;
    },

    /** Looks at any file, also one outside the folder, without making it an item. */
    describeNow(file: string) {
      if (queue instanceof ImportQueue) return queue.describe(file);
      const path = resolve(options.folder, file);
      return atOnce(file, path, async (extractor) => {
        const extraction = await extractor.extract(path, tools, true);
        if ('fault' in extraction) throw new Error(extraction.fault);
        return extraction.description ?? vectors.get(extraction.content) ?? {};
      });
    },

    /** For the writing model, whose process is the worker's child. */
    runOnGpu: async (...run: Parameters<GpuRunner>) => gpu?.runnerFor(writingThreads())(...run) ?? 'never',

    cachedAnswer: (key: string) => answers.get(key),
    async cacheAnswer(key: string, answer: BatchAnswer) {
      await answers.put(key, answer);
    },

    searchLog: () => searches.read(),
    searchLogRevision: () => searches.revision,
    logSearch: (id: string, search: Search) => searches.put(id, search),
    clearSearchLog: (ids?: string[]) => searches.clear(ids),

    rules: () => [...preferences.read().rules].map(([directory, rules]) => ({ directory, ...rules })),

    async close() {
      queue.setPaused(true);
      gpu?.close();
      await Promise.all([queue.pool.close(), meanings.close(), finished()]);
      tidying.finish();
      await store.close();
    },
  };
}
