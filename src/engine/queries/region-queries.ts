import { LRUCache } from 'lru-cache';
import { withoutLanguage } from '../../captions/language';
import type { Collection } from '../../collection/collection';
import type { Reasons, Region } from '../../protocol/reasons';
import { bestOfEach, likelyTerms, type RegionMatch } from '../../suggest/regions/matches';
import { CACHED_TERMS, Comparison } from './region-comparison';
import { type FeatureLoader, regionSpacesOf, regionsOf } from './region-spaces';

interface ReasonSources {
  collectionAt(path?: string): Promise<Collection>;
  describe: FeatureLoader;
  /** Tells the terms that must not be offered for an item, such as those on a never-suggest list. */
  unwantedFor(file: string): (term: string) => boolean;
  languageOf(path?: string): string | undefined;
}

export function reasonsFor(sources: ReasonSources): Reasons {
  const { describe } = sources;
  const known = new WeakMap<Collection, ReturnType<typeof study>>();

  function study(collection: Collection) {
    const { graph, revision, vocabulary } = collection;
    const comparisons = regionSpacesOf(collection, describe).map(
      (lens) => new Comparison(graph, lens, describe),
    );
    return {
      graph,
      revision,
      vocabulary,
      typicals: new LRUCache<string, Region[]>({ max: CACHED_TERMS }),
      inEach: <Answer>(ask: (comparison: Comparison) => Promise<Answer>) => Promise.all(comparisons.map(ask)),
      /** In the language of the path, if any caption has it there. */
      termAt(spelling: string, path?: string): string {
        const term = vocabulary.termOf(spelling, sources.languageOf(path));
        return graph.tokenNode('terms', term) === undefined ? vocabulary.termOf(spelling) : term;
      },
    };
  }

  async function studyAt(path?: string) {
    const collection = await sources.collectionAt(path);
    const former = known.get(collection);
    const current = former?.revision === collection.revision ? former : study(collection);
    known.set(collection, current);
    return current;
  }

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
      const { inEach, termAt } = await studyAt(file);
      const term = termAt(spelling, file);
      return (await clearCases(await inEach((comparison) => comparison.contrasts(file, term))))[0];
    },

    async typicalRegions(spelling, top, within) {
      const { inEach, termAt, typicals } = await studyAt(within);
      const term = termAt(spelling, within);
      const typical =
        typicals.get(term) ?? (await clearCases(await inEach((comparison) => comparison.typical(term))));
      typicals.set(term, typical);
      return typical.slice(0, top);
    },

    async aroundRegion(file, index, top) {
      if (!(await regions(file))[index]) throw new Error(`${file} has no such region.`);
      const { inEach, graph, vocabulary } = await studyAt(file);
      const found = await inEach((comparison) => comparison.around(file, index));
      const unwanted = sources.unwantedFor(file);
      const matches = found.map((each) => each.matches);
      return {
        similar: await regionsAt(bestOfEach(found.flatMap(({ likenesses }) => likenesses)).slice(0, top)),
        terms: likelyTerms(graph, matches, sources.languageOf(file) ?? '')
          .filter((term) => !unwanted(withoutLanguage(term)))
          .slice(0, top)
          .map((term) => vocabulary.spelling(term)),
      };
    },
  };
}
