import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import pLimit from 'p-limit';
import { SENSES, type Sense, vectorsOf } from '../../collection/feature-config';
import { parseQuery } from '../../editing/query/index';
import type { Reasons } from '../../protocol/reasons';
import type { Search, Searching } from '../../protocol/search';
import type { Round, SearchExample } from '../../retrieval/query';
import type { PastSearches } from '../../retrieval/search';
import { isWithin } from '../../scan/scope';
import { hasVectorIn, sampleItems } from '../../suggest/item-graph';
import type { CollectionIndex } from '../collection-index';
import { derived } from '../derived';
import { presetOf } from '../presets';
import { findWord } from '../queries/term-lookup';
import type { QueryContext } from '../query-context';
import { searchableIn, usualSenses, vectorFor } from './searchable';

interface SearchLogState {
  past: PastSearches;
  /** The log's revision, and the searches that it had then. */
  revision?: string;
  ids?: string;
  mining?: Promise<void>;
}

const stateOf = derived(
  (_: CollectionIndex): SearchLogState => ({ past: { log: [] } }),
  ({ collection }) => [collection.graph],
);
const minerOf = derived((_: CollectionIndex) => pLimit(1));

/** Takes in the log as it is now. A search that is still going on is left out, or it would confirm itself. */
async function updateSearches({ indexer }: QueryContext, index: CollectionIndex, ongoing?: string) {
  const state = stateOf(index);
  const revision = `${await indexer.searchLogRevision()} ${ongoing}`;
  if (revision === state.revision) return;
  const searches = (await indexer.searchLog()).filter(({ id }) => id !== ongoing);
  const ids = searches.map(({ id, time }) => id + time).join();
  state.revision = revision;
  if (ids === state.ids) return;

  const past: PastSearches = {
    log: searches.map(({ like = [], rounds = [] }) => ({ start: like, rounds })).reverse(),
  };
  Object.assign(state, { ids, past });
  if (searches.length === 0) return;
  const mine = async () => {
    if (stateOf(index).past === past)
      past.patterns = await index.analyse((analyst, input) => analyst.mine(input, past.log));
  };
  // Without patterns, a search still has the log.
  state.mining = minerOf(index)(mine).catch(() => {});
}

/**
 * A search without the examples that have been deleted or moved. If all have, the items marked right take their
 * place. With none of those either it stays as it is, so that its failure names the missing item.
 */
function remaining(search: Search, isItem: (file: string) => boolean): Search {
  const isThere = (file: string) => (isAbsolute(file) ? existsSync(file) : isItem(file));
  const like = search.like?.filter(isThere) ?? [];
  const region = search.region && isThere(search.region.file) ? search.region : undefined;
  const left = { ...search, like, region, unlike: search.unlike?.filter(isThere) };
  if (like.length > 0 || region || search.terms?.length) return left;
  const found = (search.rounds ?? []).flatMap(({ right }) => right).filter(isThere);
  return found.length > 0 ? { ...left, like: found } : search;
}

/** A region or a term stands for this many items, which may themselves be found. */
const REGION_EXAMPLES = 8;
const TERM_EXAMPLES = 40;
const TERM_COUNTER_EXAMPLES = 60;

export function searchQueries(context: QueryContext, reasons: Reasons): Searching {
  const { collections, indexer, options } = context;
  const nameOf = (file: string) => (isAbsolute(file) ? file : collections.items.named(file).file);

  /** The senses of most examples. Any that the graph lacks is looked at now: one from outside, or still queued. */
  async function indexNow({ collection }: CollectionIndex, { right, wrong }: Round) {
    const unplaced = [...right, ...wrong].filter((file) => !collection.isPlaced(file));
    const descriptions = await Promise.all(unplaced.map((file) => indexer.describeNow(file)));
    const placed = right.flatMap((file) =>
      collection.isPlaced(file) ? (collection.graph.objectNode(file) ?? []) : [],
    );
    const senses: Sense[] =
      placed.length > 0
        ? usualSenses(collection.graph, placed)
        : SENSES.filter((sense) => vectorsOf(collection.config, sense, descriptions[0]).length > 0);
    return {
      senses,
      outside: new Map(unplaced.map((file, i) => [file, vectorFor(collection, senses, descriptions[i])])),
    };
  }

  /** Items with all the terms, or if there are none, with any; and captioned ones with none of them. */
  function standIns(index: CollectionIndex, terms: string[]): Round {
    const { graph } = index.collection;
    const having = new Uint16Array(graph.size);
    for (const term of terms) {
      const node = (findWord([index], term, 'terms') ?? findWord([index], term, 'text'))?.node;
      if (node === undefined) throw new Error(`No caption has the term "${term}".`);
      for (const item of graph.objectsOf(node)) having[item]++;
    }
    const isSeen = hasVectorIn(graph);
    const isWorded = (item: number) => graph.has(item, 'terms') || graph.has(item, 'text');
    const most = having.reduce((best, count, item) => (count > best && isSeen(item) ? count : best), 1);
    const files = (count: number, limit: number) =>
      sampleItems(graph, limit, (item) => having[item] === count && isWorded(item) && isSeen(item)).map(
        (item) => graph.label(item),
      );
    return { right: files(most, TERM_EXAMPLES), wrong: files(0, TERM_COUNTER_EXAMPLES) };
  }

  async function startOf(
    index: CollectionIndex,
    { like = [], unlike = [], region, terms = [] }: Search,
  ): Promise<Round> {
    const byTerms = terms.length > 0 ? standIns(index, terms) : { right: [], wrong: [] };
    const around = region
      ? (await reasons.aroundRegion(region.file, region.index, REGION_EXAMPLES)).similar
      : [];
    const byRegion = around.length > 0 || !region ? around.map(({ file }) => file) : [region.file];
    const right = [...new Set([...like, ...byRegion, ...byTerms.right])].filter(
      (file) => !unlike.includes(file),
    );
    if (right.length === 0) throw new Error('A search needs an example, a region or a term to start from.');
    const contrasting = byTerms.wrong.filter((file) => !right.includes(file));
    return { right, wrong: [...new Set([...unlike, ...contrasting])] };
  }

  return {
    async search(given, { top, within = '', where, dropsVanished }) {
      const asked = dropsVanished ? remaining(given, (file) => collections.items.entries.has(file)) : given;
      const named = { ...asked, like: asked.like?.map(nameOf), unlike: asked.unlike?.map(nameOf) };
      const home = named.like?.find((file) => !isAbsolute(file)) ?? named.region?.file;
      const index =
        home !== undefined || within || !named.terms?.length
          ? collections.at(home ?? within)
          : collections.knowing(named.terms[0]);
      const matches = where?.trim() ? parseQuery(where) : undefined;
      const marks = (asked.rounds ?? []).flatMap(({ right, wrong }) => [...right, ...wrong]);
      const judged = new Set([...(named.like ?? []), ...(named.unlike ?? []), ...marks, named.region?.file]);

      const log = stateOf(index);
      if (marks.length === 0 || log.revision === undefined) await updateSearches(context, index);
      // Patterns are mined from the log in the background, unless the caller can wait.
      if (!options.background) await log.mining;
      const { past } = log;
      const start = await startOf(index, named);
      const { senses, outside } = await indexNow(index, start);

      // From here on nothing waits, so the positions hold. A marked item may have gone since its round.
      const items = searchableIn(index.collection, senses);
      const examples = (files: string[]) =>
        files.flatMap((file): SearchExample[] => {
          const position = items.positions.get(file);
          const vector = position === undefined ? outside.get(file) : items.vectors[position];
          return vector ? [{ vector, position }] : [];
        });
      const rounds = [start, ...(asked.rounds ?? [])].map(({ right, wrong }) => ({
        right: examples(right),
        wrong: examples(wrong),
      }));
      // Patterns are mined among the items of the main medium.
      const isMain = past.patterns && items === searchableIn(index.collection);
      const patterns = isMain ? past.patterns : undefined;
      const admits = (position: number) => {
        const entry = collections.items.entries.get(items.files[position]);
        return (
          entry !== undefined &&
          !judged.has(entry.file) &&
          isWithin(entry.file, within) &&
          (matches?.(entry) ?? true)
        );
      };
      const query = { rounds, admits, top: Math.min(top, items.files.length) };
      const results = presetOf(options).searcher()(items, query, { ...past, patterns });
      return results.map(({ position, score }) => ({ file: items.files[position], score }));
    },

    async logSearch(id, search) {
      await indexer.logSearch(id, search);
      await updateSearches(
        context,
        collections.at(search.rounds?.[0]?.right[0] ?? search.rounds?.[0]?.wrong[0]),
        id,
      );
    },
    searchLog: () => indexer.searchLog(),
    async clearSearchLog(ids) {
      await indexer.clearSearchLog(ids);
      for (const index of collections.all) await updateSearches(context, index);
    },
  };
}
