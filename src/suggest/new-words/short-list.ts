import { diverseTop } from '../../math/index';
import { areSynonyms, meanTheSame, type Word } from './word';

export interface ScoredWord {
  word: Word;
  logOdds: number;
}

const SUBJECT_KINDS = new Set('person animal creature vehicle food plant structure object'.split(' '));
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
  const subject = list
    .slice(0, SUBJECT_AMONG)
    .findIndex((one) => isSubject(one.word) && canPass(one, list[0]));
  if (subject > 0) list.unshift(...list.splice(subject, 1));
  return list.slice(0, count);
}

const canPass = (behind: ScoredWord, ahead: ScoredWord) =>
  behind.logOdds > 0 && behind.logOdds > ahead.logOdds - MOST_BEHIND;

function isSubject({ listed, nearest }: Word): boolean {
  const kind = (listed ?? nearest)?.kind;
  return kind === undefined || SUBJECT_KINDS.has(kind);
}

/** "Animal" adds nothing to "dog". "Bird" does add to "heron", because more people would look for it. */
function isVaguerThan({ listed: broad }: Word, { listed: narrow }: Word): boolean {
  if (!broad || broad.kind !== narrow?.kind) return false;
  return broad.commonness < narrow.commonness && narrow.implies.includes(broad);
}

/** A form of the same word, as "skiing" is of "skier", or a second guess, as "terrier" is after "beagle". */
function repeats({ word, logOdds }: ScoredWord, shown: Word): boolean {
  if (areSynonyms(word, shown) || isVaguerThan(word, shown)) return true;
  if (logOdds > 0) return false;
  const [own, other] = [word.listed, shown.listed];
  const isRival = own?.commonness === 1 && own.kind === other?.kind && own.implies[0] === other.implies[0];
  return (isRival && own.implies.length > 0) || meanTheSame(word, shown);
}
