import { diverseTop } from '../../math/index';
import { areSynonyms, meanTheSame, type Word } from './word';

export interface ScoredWord {
  word: Word;
  logOdds: number;
}

const BEINGS = ['person', 'animal', 'creature'];
/** A word of no known kind is taken for a thing. */
const THINGS = ['vehicle', 'food', 'plant', 'structure', 'object', undefined];
/** The subject is looked for among this many of the best words. */
const SUBJECT_AMONG = 5;
/** How far, in log-odds, a likely word may trail another and still be put before it. */
const MOST_BEHIND = 1.5;

/** The best `count` candidates, the main subject first. None repeats another, or a word in `taken`. */
export function shortList<Scored extends ScoredWord>(
  candidates: Scored[],
  count: number,
  taken: Word[] = [],
): Scored[] {
  const ranked = candidates.slice().sort((a, b) => b.logOdds - a.logOdds);
  const likely = ranked.filter(({ logOdds }) => logOdds > 0);
  const list = diverseTop(ranked, Math.max(count, SUBJECT_AMONG), (candidate, chosen) => {
    const { word } = candidate;
    return (
      taken.some((other) => areSynonyms(word, other) || isVaguerThan(word, other)) ||
      likely.some((other) => isVaguerThan(word, other.word) && canPass(other, candidate)) ||
      chosen.some((other) => repeats(candidate, other.word))
    );
  });
  const subject = mainSubject(list.slice(0, SUBJECT_AMONG));
  if (subject) list.unshift(...list.splice(list.indexOf(subject), 1));
  return list.slice(0, count);
}

/** The likeliest being, or else thing, under its narrowest name that is nearly as likely: hiker, before person. */
function mainSubject<Scored extends ScoredWord>(best: Scored[]): Scored | undefined {
  const ofKinds = (kinds: (string | undefined)[]) =>
    best.filter(
      (one) => kinds.includes((one.word.listed ?? one.word.nearest)?.kind) && canPass(one, best[0]),
    );
  const subjects = [...ofKinds(BEINGS), ...ofKinds(THINGS)];
  return subjects.find(({ word }) => !subjects.some((other) => isBroaderThan(word, other.word)));
}

const canPass = (behind: ScoredWord, ahead: ScoredWord) =>
  behind.logOdds > 0 && behind.logOdds > ahead.logOdds - MOST_BEHIND;

const isBroaderThan = ({ listed: broad }: Word, { listed: narrow }: Word) =>
  broad !== undefined && broad.kind === narrow?.kind && narrow.implies.includes(broad);

/** "Animal" adds nothing to "dog". "Bird" does add to "heron", because more people would look for it. */
const isVaguerThan = (broad: Word, narrow: Word) =>
  broad.commonness < narrow.commonness && isBroaderThan(broad, narrow);

/** A synonym, a form of the same word ("skiing" after "skier"), or a second guess ("terrier" after "beagle"). */
function repeats({ word, logOdds }: ScoredWord, shown: Word): boolean {
  if (areSynonyms(word, shown) || meanTheSame(word, shown) || isVaguerThan(word, shown)) return true;
  const broader = word.listed?.implies[0];
  return (
    logOdds < 0 && word.commonness === 1 && broader !== undefined && broader === shown.listed?.implies[0]
  );
}
