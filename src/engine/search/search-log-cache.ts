import pLimit from 'p-limit';
import type { LoggedSearch } from '../../protocol/search';
import type { LoggedSession } from '../../retrieval/query';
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

const sessionOf = ({ like = [], rounds = [] }: LoggedSearch): LoggedSession => ({ start: like, rounds });

/** The log and the patterns mined from it so far. Mining goes on in the background, unless the caller can wait. */
export async function recallSearches(
  context: QueryContext,
  index: CollectionIndex,
  options: { update: boolean; wait: boolean },
): Promise<PastSearches> {
  const state = stateOf(index);
  if (options.update || state.revision === undefined) await updateSearches(context, index);
  if (options.wait) await state.mining;
  return state.past;
}

/** Takes in the log as it is now. A search that is still going on is left out, or it would confirm itself. */
export async function updateSearches({ indexer }: QueryContext, index: CollectionIndex, ongoing?: string) {
  const state = stateOf(index);
  const revision = `${await indexer.searchLogRevision()} ${ongoing}`;
  if (revision === state.revision) return;
  const searches = (await indexer.searchLog()).filter(({ id }) => id !== ongoing);
  const ids = searches.map(({ id, time }) => id + time).join();
  state.revision = revision;
  if (ids === state.ids) return;

  const past: PastSearches = { log: searches.map(sessionOf).reverse() };
  Object.assign(state, { ids, past });
  if (searches.length === 0) return;
  const mine = async () => {
    if (stateOf(index).past === past)
      past.patterns = await index.analyse((analyst, input) => analyst.mine(input, past.log));
  };
  // Without patterns, a search still has the log.
  state.mining = minerOf(index)(mine).catch(() => {});
}
