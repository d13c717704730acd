import { LRUCache } from 'lru-cache';
import { withoutLanguage } from '../../captions/language';
import type { Collection } from '../../collection/collection';
import type { Reasons, Region } from '../../protocol/reasons';
import { bestOfEach, likelyTerms, type RegionMatch } from '../../suggest/regions/matches';
import { derived } from '../derived';
import type { QueryContext } from '../query-context';
import { featuresOf } from './item-queries';
import { neverSuggestedAt } from './never-suggest';
import { CACHED_TERMS, Comparison } from './region-comparison';
import { type FeatureLoader, regionSpacesOf, regionsOf } from './region-spaces';
import { languageOfPath } from './term-lookup';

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
          .filter((term) => !unwanted(withoutLanguage(term)))
          .slice(0, top)
          .map((term) => vocabulary.spelling(term)),
      };
    },
  };
}
