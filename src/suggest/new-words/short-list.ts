import { diverseTop } from '../../math/index';
import { areSynonyms, type Word } from './word';

export interface ScoredWord {
  word: Word;
  logOdds: number;
}

/** The best `count` candidates, the main subject first, with no synonym of another or of a word in `taken`. */
export function shortList<Scored extends ScoredWord>(
  candidates: Scored[],
  count: number,
  taken: Word[] = [],
): Scored[] {
  const ranked = candidates.slice().sort((a, b) => b.logOdds - a.logOdds);
  return diverseTop(ranked, count, ({ word }, chosen) =>
    [...taken, ...chosen.map((other) => other.word)].some((other) => areSynonyms(word, other)),
  );
}
