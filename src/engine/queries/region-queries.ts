import { LRUCache } from 'lru-cache';
import { languageOfTerm, withoutLanguage } from '../../captions/language';
import type { Collection } from '../../collection/collection';
import type { Node } from '../../graph/index';
import type { Reasons, Region } from '../../protocol/reasons';
import { captionedIn, type ItemFilter } from '../../suggest/ranking/neighbours';
import {
  bestOfEach,
  contrasts,
  likelyTerms,
  matchesFor,
  type RegionMatch,
  type RegionVectors,
  scored,
  typicalOf,
} from '../../suggest/regions/matches';
import { hasTerm, isCaptionedIn, mostAlike, poolFor, sampleOf } from '../../suggest/regions/pools';
import { derived } from '../derived';
import { makesKeyword } from '../new-words/prose-words';
import type { QueryContext } from '../query-context';
import { featuresOf } from './item-queries';
import { neverSuggestedAt } from './never-suggest';
import { type FeatureLoader, type RegionSpace, regionSpacesOf, regionsOf, SAMPLE } from './region-spaces';
import { languageOfPath } from './term-lookup';

/** Of each kind: captioned items like the one in question, and any items like it. */
const ALIKE = 50;
const CACHED_TERMS = 64;
/** Enough for the pools of a few terms. */
const CACHED_ITEMS = 500;

/** The items of one revision of a collection, in one space of regions. */
class Comparison {
  private readonly pools = new LRUCache<string, string[]>({
    max: CACHED_TERMS,
    memoMethod: (term) => poolFor(this.graph, term, this.space.sees),
  });
  private readonly neighbours = new LRUCache<string, string[]>({
    max: 1,
    memoMethod: (file) => this.alike(file, captionedIn(this.graph)),
  });
  private readonly regions = new LRUCache<string, RegionVectors>({ max: CACHED_ITEMS });
  private sample?: string[];

  constructor(
    private readonly graph: Collection['graph'],
    private readonly space: RegionSpace,
    private readonly describe: FeatureLoader,
  ) {}

  /** How much each region of an item stands for a term. */
  async contrasts(file: string, term: string): Promise<RegionMatch[]> {
    const item = await this.divided(file);
    if (!item) return [];
    return contrasts(item, await this.sides([...this.pools.memo(term), ...this.neighbours.memo(file)], term));
  }

  async typical(term: string): Promise<RegionMatch[]> {
    const { graph, space } = this;
    const node = graph.tokenNode('terms', term);
    const isShown = (item: Node) => space.sees(item) && space.divides(graph.label(item));
    if (node === undefined || !graph.objectsOf(node).some(isShown)) return [];
    const sides = await this.sides(this.pools.memo(term), term);
    const shown = sides.holders.filter(({ file }) => space.divides(file));
    return typicalOf(shown, sides);
  }

  /** Each other item's best match for a region, and the likeness of all the regions that can be shown. */
  async around(file: string, index: number): Promise<{ matches: RegionMatch[]; likenesses: RegionMatch[] }> {
    const vector = (await this.divided(file))?.vectors[index];
    if (!vector?.some(Boolean)) return { matches: [], likenesses: [] };
    const any = { accept: () => true, size: this.graph.holders(this.space.sense) };
    this.sample ??= sampleOf(this.graph, SAMPLE, this.space.sees);
    const files = [...this.neighbours.memo(file), ...this.alike(file, any), ...this.sample];
    const others = await this.read(files.filter((other) => other !== file));
    return {
      matches: matchesFor(vector, others),
      likenesses: others.flatMap((other) => (this.space.divides(other.file) ? scored(other, vector) : [])),
    };
  }

  private async divided(file: string): Promise<RegionVectors | undefined> {
    return this.space.divides(file) ? (await this.read([file]))[0] : undefined;
  }

  private alike(file: string, { accept, size }: ItemFilter): string[] {
    const { graph, space } = this;
    return mostAlike(graph, space.sense, file, ALIKE, {
      accept: (item) => accept(item) && space.sees(item),
      size,
    });
  }

  private async sides(files: string[], term: string) {
    const { graph } = this;
    const captioned = (await this.read(files)).filter(({ file }) =>
      isCaptionedIn(graph, graph.objectNode(file), languageOfTerm(term)),
    );
    return {
      holders: captioned.filter(({ file }) => hasTerm(graph, file, term)),
      others: captioned.filter(({ file }) => !hasTerm(graph, file, term)),
    };
  }

  /** Those of the items that have vectors, once each. */
  private async read(files: string[]): Promise<RegionVectors[]> {
    const found = new Map(files.map((file) => [file, this.regions.get(file)]));
    const missing = [...found.keys()].filter((file) => !found.get(file));
    for (const [file, description] of missing.length > 0 ? await this.describe(missing) : []) {
      const regions = { file, vectors: await this.space.vectorsOf(description) };
      found.set(file, regions);
      this.regions.set(file, regions);
    }
    return [...found.values()].flatMap((regions) => (regions?.vectors.length ? regions : []));
  }
}

export function regionQueries(context: QueryContext): Reasons {
  const describe: FeatureLoader = (files) => featuresOf(context, files);
  const comparisonsIn = derived(
    (collection: Collection) => {
      const { graph, vocabulary } = collection;
      const comparisons = regionSpacesOf(collection, describe).map(
        (space) => new Comparison(graph, space, describe),
      );
      return {
        graph,
        vocabulary,
        typicals: new LRUCache<string, Region[]>({ max: CACHED_TERMS }),
        inEach: <Answer>(ask: (comparison: Comparison) => Promise<Answer>) =>
          Promise.all(comparisons.map(ask)),
        /** In the language of the path, if any caption has it there. */
        termAt(spelling: string, path?: string): string {
          const term = vocabulary.termOf(spelling, languageOfPath(context, path));
          return graph.tokenNode('terms', term) === undefined ? vocabulary.termOf(spelling) : term;
        },
      };
    },
    ({ revision }) => [revision],
  );
  const comparisonsAt = (path?: string) => comparisonsIn(context.collections.at(path).collection);

  async function regionsAt(matches: RegionMatch[]): Promise<Region[]> {
    const described = await describe(matches.map(({ file }) => file));
    return matches.flatMap(({ file, index }) => regionsOf(file, described.get(file))[index] ?? []);
  }

  const clearCases = (matches: RegionMatch[][]) =>
    regionsAt(bestOfEach(matches.flat()).filter(({ score }) => score > 0));
  const regions = async (file: string) => regionsOf(file, (await describe([file])).get(file));

  return {
    regions,

    async regionFor(file, spelling) {
      const { inEach, termAt } = comparisonsAt(file);
      const term = termAt(spelling, file);
      return (await clearCases(await inEach((comparison) => comparison.contrasts(file, term))))[0];
    },

    async typicalRegions(spelling, top, within) {
      const { inEach, termAt, typicals } = comparisonsAt(within);
      const term = termAt(spelling, within);
      const typical =
        typicals.get(term) ?? (await clearCases(await inEach((comparison) => comparison.typical(term))));
      typicals.set(term, typical);
      return typical.slice(0, top);
    },

    async aroundRegion(file, index, top) {
      if (!(await regions(file))[index]) throw new Error(`${file} has no such region.`);
      const { inEach, graph, vocabulary } = comparisonsAt(file);
      const found = await inEach((comparison) => comparison.around(file, index));
      const unwanted = neverSuggestedAt(context.preferences, file);
      const matches = found.map((each) => each.matches);
      return {
        similar: await regionsAt(bestOfEach(found.flatMap(({ likenesses }) => likenesses)).slice(0, top)),
        terms: likelyTerms(graph, matches, languageOfPath(context, file) ?? '')
          .filter(
            (term) =>
              !unwanted(withoutLanguage(term)) && makesKeyword(context, context.collections.at(file), term),
          )
          .slice(0, top)
          .map((term) => vocabulary.spelling(term)),
      };
    },
  };
}
