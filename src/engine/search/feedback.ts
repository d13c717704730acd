/** A round of relevance feedback, among the items of one collection and one medium. */
import { SENSES, type Sense, vectorsOf } from '../../collection/feature-config';
import type { Round, SearchExample } from '../../retrieval/query';
import { search as searchWithPrior } from '../../retrieval/search';
import type { CollectionIndex } from '../collection-index';
import { presetOf } from '../presets';
import type { QueryContext } from '../query-context';
import { pastSearches } from './past-searches';
import { detailsFor, searchableIn, usualSenses, vectorFor } from './searchable';
import type { FolderScores } from './text-scores';

/** The senses of most examples. Any that the graph lacks is looked at now: one from outside, or still queued. */
async function indexNow(
  { indexer, meanings }: QueryContext,
  { collection }: CollectionIndex,
  { right, wrong }: Round,
  later: Round[],
) {
  const unplaced = [...right, ...wrong].filter((file) => !collection.isPlaced(file));
  const descriptions = await Promise.all(unplaced.map((file) => indexer.describeNow(file)));
  const nodesOf = (files: string[]) =>
    files.flatMap((file) => (collection.isPlaced(file) ? (collection.graph.objectNode(file) ?? []) : []));
  // A search that began with a text alone goes by its marks.
  const marked = (kind: keyof Round) => nodesOf(later.flatMap((round) => round[kind]));
  const placed =
    right.length > 0
      ? nodesOf(right)
      : ([marked('right'), marked('wrong')].find(({ length }) => length > 0) ?? nodesOf(wrong));
  const senses: Sense[] =
    placed.length > 0 || unplaced.length === 0
      ? usualSenses(collection.graph, placed)
      : SENSES.filter((sense) => vectorsOf(collection.config, sense, descriptions[0]).length > 0);
  const outside = unplaced.map(async (file, i) => {
    const meaning = meanings.hasItems ? await meanings.ofFile(file) : undefined;
    return [file, { vector: vectorFor(collection, senses, descriptions[i]), meaning }] as const;
  });
  return { senses, outside: new Map(await Promise.all(outside)) };
}

/** Gathers what feedback needs, and gives the function that ranks the items of the examples' medium. */
export async function prepareFeedback(
  context: QueryContext,
  index: CollectionIndex,
  start: Round,
  later: Round[],
) {
  const { collection } = index;
  const isFirstRound = later.every(({ right, wrong }) => right.length + wrong.length === 0);
  const past = await pastSearches(context, index, isFirstRound);
  const { senses, outside } = await indexNow(context, index, start, later);

  return (wanted: { admits(file: string): boolean; top: number }, scores?: FolderScores) => {
    const items = searchableIn(collection, senses);
    // A clip's meaning says little of its motion.
    const details = senses.join() === 'looks' ? detailsFor(items, context.meanings) : undefined;
    // A marked item may have gone since its round.
    const examples = (files: string[]) =>
      files.flatMap((file): SearchExample[] => {
        const position = items.positions.get(file);
        if (position !== undefined) return [{ vector: items.vectors[position], position }];
        const { vector, meaning } = outside.get(file) ?? {};
        return vector ? [{ vector, detail: details?.join(vector, meaning) }] : [];
      });
    const rounds = [start, ...later].map(({ right, wrong }) => ({
      right: examples(right),
      wrong: examples(wrong),
    }));
    if (scores && rounds.every(({ right, wrong }) => right.length + wrong.length === 0)) return undefined;
    // Patterns are mined among the items of the main medium.
    const patterns = past.patterns && items === searchableIn(collection) ? past.patterns : undefined;
    const byText = scores?.get(collection);
    const prior = byText && {
      expected: new Float32Array(items.nodes.length).map((_, at) => byText.fits[items.nodes[at]]),
      bonuses: new Float32Array(items.nodes.length).map((_, at) => byText.bonuses[items.nodes[at]]),
    };
    // Being unlike the wrong items is no reason to be found.
    const hasRight = rounds.some(({ right }) => right.length > 0);
    const isBacked = (at: number) => hasRight || prior?.expected[at] !== 0 || prior.bonuses[at] !== 0;
    const admits = (position: number) => isBacked(position) && wanted.admits(items.files[position]);
    const query = { rounds, admits, top: Math.min(wanted.top, items.files.length), prior };
    // The published method has no place for a text.
    const searcher = prior ? searchWithPrior : presetOf(context.options).searcher();
    const results = searcher({ ...items, detailOf: details?.detailOf }, query, { ...past, patterns });
    return {
      results: results.map(({ position, score }) => ({ file: items.files[position], score })),
      covers: (file: string) => items.positions.get(file) !== undefined,
    };
  };
}
