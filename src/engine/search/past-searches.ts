/** The search log as each collection has taken it in, with the patterns mined from it. */
import pLimit from 'p-limit';
import type { PastSearches } from '../../retrieval/search';
import type { CollectionIndex } from '../collection-index';
import { derived } from '../derived';
import type { QueryContext } from '../query-context';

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
export async function updateSearches({ indexer }: QueryContext, index: CollectionIndex, ongoing?: string) {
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

/** The log is read at a search's first round. Patterns are mined in the background, unless the caller can wait. */
export async function pastSearches(context: QueryContext, index: CollectionIndex, isFirstRound: boolean) {
  const state = stateOf(index);
  if (isFirstRound || state.revision === undefined) await updateSearches(context, index);
  if (!context.options.background) await state.mining;
  return state.past;
}
