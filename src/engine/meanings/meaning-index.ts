import { availableParallelism } from 'node:os';
import { isCaptioned } from '../../captions/caption';
import type { Entry } from '../../captions/entry';
import { MeaningTable, MeaningTables, type PackedMeanings } from '../../collection/meaning-table';
import type { EngineOptions, MeaningStatus, ModelLack } from '../../protocol/engine';
import { isVisual } from '../../protocol/file-kinds';
import { type Blob, blobAt } from '../../store/blobs';
import { countOf } from '../../suggest/item-graph';
import type { CollectionSet } from '../collection-set';
import type { MeaningModel } from './meaning-model';
import { MeaningQueue } from './meaning-queue';

interface MeaningHost {
  /** Whether the small model is done, and indexing is not paused. */
  mayCompute(): boolean;
  /** `arrived` says whether answers may differ. */
  changed(arrived: boolean): void;
}

/** A term costs a third of a picture, so only the commonest get a meaning unasked. */
const MOST_TERMS = 2000;
/** So few new terms at once were typed, or are a small folder's, and do not wait their turn. */
const TYPED_TERMS = 32;
/** A search has to wait for the terms that are under way. */
const TERM_LANES = 2;
/** Fewer new meanings than this, or than this share, are as soon read from the cache one by one. */
const WORTH_A_BLOB = { count: 100, share: 0.01 };

/** A large folder's meanings are kept as one array too, which the next opening reads in one go. */
class SavedMeanings {
  private size = 0;

  constructor(private readonly blob: Blob<PackedMeanings>) {}

  read(): PackedMeanings | undefined {
    const packed = this.blob.get();
    this.size = packed?.keys.length ?? 0;
    return packed;
  }

  /** `size` is how many meanings there are now. */
  keep(size: number, pack: () => PackedMeanings): void {
    if (size - this.size < Math.max(WORTH_A_BLOB.count, WORTH_A_BLOB.share * size)) return;
    this.size = size;
    this.blob.put(pack());
  }
}

const entryIn = ({ items, borrowed }: CollectionSet, file: string) =>
  items.entries.get(file) ?? borrowed.get(file);

/** An open folder's meanings, and the second pass of indexing, which computes them. */
export class MeaningIndex extends MeaningTables {
  /** Why there are no more. Absent also where the preset has no such model. */
  lack?: ModelLack;
  private finding?: Promise<void>;
  private isFinding = false;
  private isClosed = false;
  /** Set while the model runs. */
  private ready?: { model: MeaningModel; cacheKey: string };
  private saved?: { items: SavedMeanings; terms: SavedMeanings };
  private readonly itemQueue: MeaningQueue;
  private readonly termQueue: MeaningQueue;
  /** The files that have had each content that is wanted. */
  private readonly files = new Map<string, string[]>();
  private readonly seenTerms = new Set<string>();
  /** Those that get a meaning unasked. */
  private commonTerms: string[] = [];
  private areTermsStale = true;
  private toldRevision = 0;

  constructor(
    private readonly options: EngineOptions,
    private readonly collections: CollectionSet,
    /** Absent where the preset or the features have no use for one. */
    private readonly modelOf: () => MeaningModel | undefined,
    private readonly host: MeaningHost,
  ) {
    super((file) => entryIn(collections, file)?.content);
    const shared = {
      mayCompute: host.mayCompute,
      changed: () => this.changed(),
      failed: (error: Error) => this.fail(error),
    };
    this.itemQueue = new MeaningQueue(this.items, 2 * availableParallelism(), {
      ...shared,
      cached: async (contents) => this.model.cachedItems(contents),
      compute: async (content, urgent) => {
        const file = this.files.get(content)?.find((each) => entryIn(collections, each)?.content === content);
        return file === undefined ? undefined : this.model.embedItem(file, content, urgent);
      },
    });
    this.termQueue = new MeaningQueue(this.terms, TERM_LANES, {
      ...shared,
      cached: async (terms) => this.model.cachedTerms(terms),
      compute: async (term, urgent) => this.model.embedTerm(term, urgent),
    });
  }

  get status(): MeaningStatus | undefined {
    if (!this.finding) return undefined;
    return {
      known: this.items.size,
      ...this.itemQueue.progress,
      pending: this.isPending,
      ...(this.lack && { lack: this.lack }),
    };
  }

  /** Whether more meanings are to come. */
  get isPending(): boolean {
    return this.isFinding || this.itemQueue.isPending || this.termQueue.isPending;
  }

  /** Whether some will come even while indexing is paused. */
  get isWorking(): boolean {
    return this.isFinding || this.itemQueue.isWorking || this.termQueue.isWorking;
  }

  /** Names the model's outputs, once all of them are in. */
  get cacheKey(): string | undefined {
    return this.hasItems && !this.isPending ? this.ready?.cacheKey : undefined;
  }

  /** Whether the model runs, once that is known. A folder with no picture or clip has no use for it. */
  async isAvailable(): Promise<boolean> {
    await this.finding;
    return this.ready !== undefined;
  }

  /** The meaning of a text as it stands. Absent without the model. It rejects a text that the model refuses. */
  async ofText(text: string, signal?: AbortSignal): Promise<Float32Array | undefined> {
    return (await this.isAvailable()) ? this.model.embedText(text, signal) : undefined;
  }

  /** The meaning of any picture or clip, also one outside the folder. */
  async ofFile(file: string): Promise<Float32Array | undefined> {
    if (!isVisual(file) || !(await this.isAvailable())) return undefined;
    await this.fetchItems([file]);
    const known = this.ofItem(file);
    const code = known ? undefined : await this.model.embedItem(file, undefined, true);
    if (!code) return known;
    const table = new MeaningTable();
    table.add(file, code);
    return table.get(file);
  }

  /** Has indexed items jump the queue, and waits for their meanings. Without the model it does nothing. */
  async fetchItems(files: string[], signal?: AbortSignal): Promise<void> {
    if (!(await this.isAvailable())) return;
    const contents = files.flatMap((file) => this.lackingContent(entryIn(this.collections, file)) ?? []);
    await this.itemQueue.fetch(contents, signal);
  }

  /** The same for terms, or any words. */
  async fetchTerms(terms: string[], signal?: AbortSignal): Promise<void> {
    if (await this.isAvailable()) await this.termQueue.fetch(terms, signal);
  }

  /** For each word, the sum of its tokens' embeddings: far cheaper than its meaning, and in another space. */
  async standIns(words: string[]): Promise<Float32Array[]> {
    return this.model.standIns(words).catch((error) => {
      this.fail(error);
      throw error;
    });
  }

  /** Has words get their meanings in the background, in order. The cached ones come at once. */
  wantTerms(terms: Iterable<string>): void {
    if (!this.ready) return;
    for (const term of terms) this.termQueue.want(term);
    this.termQueue.feed();
  }

  /** Takes in entries that are new or have changed. */
  update(entries: Iterable<Entry>): void {
    if (!this.ready) return;
    for (const entry of entries) {
      const captioned = isCaptioned(entry);
      this.areTermsStale ||= captioned;
      const content = (captioned || !this.options.lazyMeanings) && this.lackingContent(entry);
      if (content) this.itemQueue.want(content, captioned);
    }
  }

  /** Goes on with what is wanted. The first picture or clip starts the search for the model. */
  schedule(): void {
    const { picture, clip } = this.collections.items.byMedium;
    if (!this.finding && picture + clip > 0) this.lookForModel();
    if (!this.ready) return;
    if (this.areTermsStale) this.wantNewTerms();
    this.itemQueue.feed();
    this.termQueue.feed();
  }

  /** Also after a download, or a failure. */
  lookForModel(): void {
    const model = this.ready || this.isFinding ? undefined : this.modelOf();
    if (!model) return;
    this.isFinding = true;
    this.finding = model.find(this.options).then((found) => {
      this.isFinding = false;
      if (this.isClosed) return;
      this.lack = found.state === 'ready' ? undefined : found;
      if (found.state === 'ready') this.begin(model, found.model.cacheKey);
      this.changed();
    });
  }

  /** What the analyst needs: the meanings of the captioned items, and of the terms. */
  packFor(entries: Entry[], terms: string[]): { items: PackedMeanings; terms: PackedMeanings } {
    const contents = entries.flatMap((entry) => (isCaptioned(entry) && entry.content) || []);
    return { items: this.items.pack(contents), terms: this.terms.pack(terms) };
  }

  close(): void {
    this.isClosed = true;
    this.stop();
  }

  private stop(): void {
    this.ready = undefined;
    this.itemQueue.clear();
    this.termQueue.clear();
  }

  private get model(): MeaningModel {
    if (!this.ready) throw new Error('The model for meanings has stopped.');
    return this.ready.model;
  }

  private get entries(): Entry[] {
    return [...this.collections.items.entries.values(), ...this.collections.borrowed.values()];
  }

  private begin(model: MeaningModel, cacheKey: string): void {
    this.ready = { model, cacheKey };
    const { store, folder } = this.options;
    const savedAs = (name: string) => new SavedMeanings(blobAt(store, [name, cacheKey, folder]));
    this.saved ??= { items: savedAs('meanings'), terms: savedAs('term meanings') };
    const packed = this.hasItems ? undefined : this.saved.items.read();
    if (packed) this.items.adopt(packed);
    this.seenTerms.clear();
    this.commonTerms = [];
    this.update(this.entries);
    this.schedule();
  }

  private lackingContent(entry?: Entry): string | undefined {
    if (!entry?.content || this.items.has(entry.content) || !isVisual(entry.file)) return undefined;
    const files = this.files.get(entry.content) ?? [];
    if (files.at(-1) !== entry.file) files.push(entry.file);
    this.files.set(entry.content, files);
    return entry.content;
  }

  private wantNewTerms(): void {
    this.areTermsStale = false;
    const counts = new Map<string, number>();
    for (const { collection } of this.collections.ofMedia) {
      for (const term of collection.vocabulary.all())
        if (!this.seenTerms.has(term)) counts.set(term, countOf(collection.graph, term));
    }
    const terms = [...counts].sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1)).map(([term]) => term);
    for (const term of terms) this.seenTerms.add(term);
    if (terms.length <= TYPED_TERMS) return void this.termQueue.fetch(terms);
    const commonest = terms.slice(0, MOST_TERMS - this.commonTerms.length);
    this.commonTerms.push(...commonest);
    // These serve at once, while the indexer is too busy with the folder to read its cache.
    const saved = this.terms.size === 0 && this.saved?.terms.read();
    if (saved) this.terms.adopt(new MeaningTable().adopt(saved).pack(commonest));
    for (const term of commonest) this.termQueue.want(term, true);
  }

  /** The meanings that we have still serve. */
  private fail({ message }: Error): void {
    if (!this.ready) return;
    this.stop();
    this.lack = { state: 'unavailable', message };
    this.changed();
  }

  private changed(): void {
    if (this.ready && !this.itemQueue.isPending) {
      this.files.clear();
      this.save();
    }
    const arrived = this.revision !== this.toldRevision;
    this.toldRevision = this.revision;
    this.host.changed(arrived);
  }

  private save(): void {
    const { saved, items, terms } = this;
    if (!saved || !this.host.mayCompute()) return;
    saved.items.keep(items.size, () => items.pack(this.entries.flatMap(({ content }) => content ?? [])));
    if (this.termQueue.isPending) return;
    const known = this.commonTerms.filter((term) => terms.has(term));
    saved.terms.keep(known.length, () => terms.pack(known));
  }
}
