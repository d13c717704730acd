import type { LoggedSearch } from '../../protocol/search';
import type { Patterns } from '../../retrieval/patterns';
import type { LoggedSession } from '../../retrieval/query';
import type { CollectionIndex } from '../collection-index';
import type { QueryContext } from '../query-context';

interface Recollection {
  log: LoggedSession[];
  patterns?: Patterns;
}

interface SearchLogState {
  /** Of the log and of the graph that the patterns were mined from. */
  revision?: string;
  graph?: unknown;
  ids?: string;
  recollection: Recollection;
  mining?: Promise<void>;
}

const sessionOf = ({ like = [], rounds = [] }: LoggedSearch): LoggedSession => ({ start: like, rounds });

/** The log of past searches and the patterns mined from it, for each collection. */
export class SearchMemory {
  private readonly states = new WeakMap<CollectionIndex, SearchLogState>();

  constructor(private readonly context: QueryContext) {}

  /** What is known now. Mining goes on in the background, unless the caller can wait for it. */
  async recall(index: CollectionIndex, options: { update: boolean; wait: boolean }): Promise<Recollection> {
    const state = this.stateOf(index);
    if (options.update || state.graph !== index.collection.graph) await this.update(index);
    if (options.wait) await state.mining;
    return state.recollection;
  }

  /** Takes in the log as it is now. A search that is still going on is left out, or it would confirm itself. */
  async update(index: CollectionIndex, ongoing?: string): Promise<void> {
    const { indexer } = this.context;
    const state = this.stateOf(index);
    const { graph } = index.collection;
    const revision = `${await indexer.searchLogRevision()} ${ongoing}`;
    if (revision === state.revision && graph === state.graph) return;
    const searches = (await indexer.searchLog()).filter(({ id }) => id !== ongoing);
    const ids = searches.map(({ id, time }) => id + time).join();
    const unchanged = ids === state.ids && graph === state.graph;
    Object.assign(state, { revision, graph, ids });
    if (unchanged) return;

    const recollection: Recollection = { log: searches.map(sessionOf).reverse() };
    state.recollection = recollection;
    if (searches.length === 0) return;
    const mine = async () => {
      if (state.recollection !== recollection) return;
      recollection.patterns = await index.analyse((analyst, study) => analyst.mine(study, recollection.log));
    };
    // Without patterns, a search still has the log.
    state.mining = (state.mining ?? Promise.resolve()).then(mine).catch(() => {});
  }

  private stateOf(index: CollectionIndex): SearchLogState {
    const state = this.states.get(index) ?? { recollection: { log: [] } };
    this.states.set(index, state);
    return state;
  }
}
