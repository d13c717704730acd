/** What a search starts from: its collection, and the examples that its terms and its region stand for. */

import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import type { Reasons } from '../../protocol/reasons';
import type { Search } from '../../protocol/search';
import type { Round } from '../../retrieval/query';
import { hasVectorIn, sampleItems } from '../../suggest/item-graph';
import type { CollectionIndex } from '../collection-index';
import { personNamed } from '../people';
import { findWord } from '../queries/term-lookup';
import type { QueryContext } from '../query-context';
import { starterWords } from '../starter-words/index';

/**
 * A search without the examples that have been deleted or moved. If all have, the items marked right take their
 * place. With none of those either it stays as it is, so that its failure names the missing item.
 */
export function remaining(search: Search, isItem: (file: string) => boolean): Search {
  const isThere = (file: string) => (isAbsolute(file) ? existsSync(file) : isItem(file));
  const like = search.like?.filter(isThere) ?? [];
  const region = search.region && isThere(search.region.file) ? search.region : undefined;
  const left = { ...search, like, region, unlike: search.unlike?.filter(isThere) };
  if (like.length > 0 || region || search.text !== undefined || search.terms?.length) return left;
  const found = (search.rounds ?? []).flatMap(({ right }) => right).filter(isThere);
  return found.length > 0 ? { ...left, like: found } : search;
}

/** A region or a term stands for this many items, which may themselves be found. */
const REGION_EXAMPLES = 8;
const TERM_EXAMPLES = 40;
const TERM_COUNTER_EXAMPLES = 60;

function holdersOf(index: CollectionIndex, term: string): number[] {
  const word = findWord([index], term, 'terms') ?? findWord([index], term, 'text');
  const { graph } = index.collection;
  const named = [...(personNamed(index, term)?.files ?? [])].flatMap((file) => graph.objectNode(file) ?? []);
  return [...new Set([...(word ? graph.objectsOf(word.node) : []), ...named])];
}

/**
 * A term that no indexed item has is searched as text. A text that is a term is also searched as one, so that a name
 * or a trigger word finds the items that look like those that have it. A plain word's meaning does better, if there is one.
 */
export function withKnownTerms({ meanings }: QueryContext, index: CollectionIndex, search: Search): Search {
  const { text, terms = [] } = search;
  const isSeen = hasVectorIn(index.collection.graph);
  const isKnown = (term: string) => holdersOf(index, term).some(isSeen);
  const texts = [...(text === undefined ? [] : [text]), ...terms.filter((term) => !isKnown(term))];
  const isTerm =
    text !== undefined &&
    (index.count(text) > 0 || personNamed(index, text) !== undefined) &&
    isKnown(text) &&
    !(meanings.hasItems && starterWords().find(text));
  return {
    ...search,
    text: texts.length > 0 ? texts.join(', ') : undefined,
    terms: [...terms.filter(isKnown), ...(isTerm ? [text] : [])],
  };
}

/** Items with all the terms, or if there are none, with any; and captioned ones with none of them. */
function standIns(index: CollectionIndex, terms: string[]): Round {
  const { graph } = index.collection;
  const having = new Uint16Array(graph.size);
  for (const term of terms) for (const item of holdersOf(index, term)) having[item]++;
  const isSeen = hasVectorIn(graph);
  const isWorded = (item: number) => having[item] > 0 || graph.has(item, 'terms') || graph.has(item, 'text');
  const most = having.reduce((best, count, item) => (count > best && isSeen(item) ? count : best), 1);
  const files = (count: number, limit: number) =>
    sampleItems(graph, limit, (item) => having[item] === count && isWorded(item) && isSeen(item)).map(
      (item) => graph.label(item),
    );
  return { right: files(most, TERM_EXAMPLES), wrong: files(0, TERM_COUNTER_EXAMPLES) };
}

export async function startOf(
  reasons: Reasons,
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
  const contrasting = byTerms.wrong.filter((file) => !right.includes(file));
  return { right, wrong: [...new Set([...unlike, ...contrasting])] };
}

/** The collection of the examples, or else of the first marks, or else the one that knows the term. */
export function indexFor(
  { collections }: QueryContext,
  { like, region, text, terms, rounds = [] }: Search,
  within: string,
): CollectionIndex {
  const home = like?.find((file) => !isAbsolute(file)) ?? region?.file;
  if (home !== undefined) return collections.at(home);
  const term = terms?.[0] ?? text;
  if (term === undefined) return collections.at(within);
  const marked = text === undefined ? undefined : rounds.flatMap(({ right }) => right).at(0);
  if (marked !== undefined) return collections.at(marked);
  const knowing = collections.knowing(term);
  return within || holdersOf(knowing, term).length === 0 ? collections.at(within) : knowing;
}
