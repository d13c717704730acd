export { Lexicon } from './lexicon';
export { type ScoredWord, shortList } from './short-list';
export { readStarterWords } from './starter-list';
export { areSynonyms, promptFor, type Word } from './word';
