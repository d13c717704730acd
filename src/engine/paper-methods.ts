/** The papers' methods, in a bundle that only the `paper` preset loads. */
export { paperSearch } from '../retrieval/paper/index';
export { paperRanker } from '../suggest/ranking/paper-ranker';
