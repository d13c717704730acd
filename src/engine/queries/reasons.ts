import { LRUCache } from 'lru-cache';
import type { Collection } from '../../collection/collection';
import type { Description } from '../../features/kinds';
import type { Node } from '../../graph/index';
import type { Box, Reasons, Region } from '../../protocol/reasons';
import {
  bestFirst,
  locate,
  type Match,
  matchesFor,
  type Parts,
  typicalOf,
} from '../../suggest/regions/matches';
import { hasTerm, isCaptionedIn, lookAlikes, poolFor, sampleOf } from '../../suggest/regions/pools';
import { fitRegions } from '../../suggest/regions/space';
import { likelyTerms } from '../../suggest/regions/terms';

export interface ReasonSources {
  collectionAt(path?: string): Promise<Collection>;
  /** From the cache. A picture that has not been read is left out. */
  describe(files: string[]): Promise<Map<string, Description>>;
  /** Tells the terms that must not be offered for a picture, such as those on a never-suggest list. */
  unwantedFor(file: string): (term: string) => boolean;
}

/** Pictures from all over a collection, which say what an ordinary region is like. */
const SAMPLE = 100;
/** Of each kind: captioned pictures like the one in question, and any pictures like it. */
const LOOK_ALIKES = 50;
const CACHED_TERMS = 64;

interface Pictured extends Parts {
  boxes: Box[];
}

function boxesOf({ boxes = new Float32Array() }: Description = {}): Box[] {
  return Array.from({ length: boxes.length / 4 }, (_, index) => {
    const [left, top, width, height] = boxes.subarray(4 * index);
    return { left, top, width, height };
  });
}

function rowsOf({ regions, boxes }: Description): ArrayLike<number>[] {
  if (!regions || !boxes) return [];
  const count = boxes.length / 4;
  const size = regions.length / count;
  return Array.from({ length: count }, (_, index) => regions.subarray(index * size, (index + 1) * size));
}

/** Answers about one revision of a collection. */
class Reasoner {
  readonly revision: number;
  private readonly sample: string[];
  private readonly pools = new LRUCache<string, string[]>({
    max: CACHED_TERMS,
    memoMethod: (term) => poolFor(this.collection.graph, term),
  });
  private readonly typicals = new LRUCache<string, Region[]>({ max: CACHED_TERMS });
  private readonly neighbours = new LRUCache<string, string[]>({
    max: 1,
    memoMethod: (file) => this.lookAlikes(file, (item) => this.collection.graph.has(item, 'terms')),
  });
  private project?: ReturnType<typeof fitRegions>;

  constructor(
    private readonly collection: Collection,
    private readonly sources: ReasonSources,
  ) {
    const { graph, revision } = collection;
    this.revision = revision;
    this.sample = sampleOf(graph, SAMPLE, (item) => graph.has(item, 'looks'));
  }

  async regionFor(file: string, term: string): Promise<Region | undefined> {
    const pictures = await this.read([file, ...this.pools.memo(term), ...this.neighbours.memo(file)]);
    const picture = pictures.get(file);
    const found = picture && locate(picture, this.sides(pictures, term));
    return found && regionsAt(pictures, [found])[0];
  }

  async typicalRegions(term: string): Promise<Region[]> {
    const known = this.typicals.get(term);
    if (known) return known;
    const pictures = await this.read(this.pools.memo(term));
    const regions = regionsAt(pictures, typicalOf(this.sides(pictures, term)));
    this.typicals.set(term, regions);
    return regions;
  }

  async aroundRegion(file: string, index: number, top: number) {
    const alike = [...this.neighbours.memo(file), ...this.lookAlikes(file, () => true)];
    const pictures = await this.read([file, ...alike, ...this.sample]);
    const vector = pictures.get(file)?.vectors[index];
    if (!vector) throw new Error(`${file} has no such region.`);
    pictures.delete(file);
    const matches = matchesFor(vector, [...pictures.values()]).sort(bestFirst);
    const { graph, vocabulary } = this.collection;
    const unwanted = this.sources.unwantedFor(file);
    const terms = likelyTerms(graph, matches)
      .filter((term) => !unwanted?.(term))
      .slice(0, top);
    return {
      similar: regionsAt(pictures, matches.slice(0, top)),
      terms: terms.map((term) => vocabulary.spelling(term)),
    };
  }

  private lookAlikes(file: string, accept: (item: Node) => boolean): string[] {
    return lookAlikes(this.collection.graph, file, LOOK_ALIKES, accept);
  }

  private sides(pictures: Map<string, Pictured>, term: string) {
    const { graph } = this.collection;
    const captioned = [...pictures.values()].filter(({ file }) => isCaptionedIn(graph, file));
    return {
      holders: captioned.filter(({ file }) => hasTerm(graph, file, term)),
      others: captioned.filter(({ file }) => !hasTerm(graph, file, term)),
    };
  }

  /** Those of the pictures that have regions. */
  private async read(files: string[]): Promise<Map<string, Pictured>> {
    this.project ??= fitRegions(
      [...(await this.sources.describe(this.sample)).values()].flatMap(rowsOf),
      this.collection.layout.features !== 'model',
    );
    const pictures = new Map<string, Pictured>();
    for (const [file, description] of await this.sources.describe([...new Set(files)])) {
      const vectors = rowsOf(description).map(this.project);
      if (vectors.length > 0) pictures.set(file, { file, vectors, boxes: boxesOf(description) });
    }
    return pictures;
  }
}

function regionsAt(pictures: Map<string, Pictured>, matches: Match[]): Region[] {
  return matches.flatMap(({ file, index }) => {
    const box = pictures.get(file)?.boxes[index];
    return box ? { file, index, box } : [];
  });
}

export function reasonsFor(sources: ReasonSources): Reasons {
  const reasoners = new WeakMap<Collection, Reasoner>();
  async function reasonerAt(path?: string): Promise<Reasoner> {
    const collection = await sources.collectionAt(path);
    const known = reasoners.get(collection);
    const reasoner = known?.revision === collection.revision ? known : new Reasoner(collection, sources);
    reasoners.set(collection, reasoner);
    return reasoner;
  }

  const termAt = async (spelling: string, path?: string) =>
    (await sources.collectionAt(path)).vocabulary.termOf(spelling);

  return {
    regions: async (file) =>
      boxesOf((await sources.describe([file])).get(file)).map((box, index) => ({ file, index, box })),
    regionFor: async (file, term) => (await reasonerAt(file)).regionFor(file, await termAt(term, file)),
    typicalRegions: async (term, top, within) =>
      (await (await reasonerAt(within)).typicalRegions(await termAt(term, within))).slice(0, top),
    aroundRegion: async (file, index, top) => (await reasonerAt(file)).aroundRegion(file, index, top),
  };
}
