import { bareTerm, languageOfTerm } from '../captions/language';
import { TopK } from '../graph/index';
import { fold, matcherFor } from './matching';
import type { Ranking } from './ranking';

export interface Match {
  term: string;
  count: number;
  confidence: number;
  /** The confidence, weighed by how well the term fits what was typed. */
  score: number;
}

const LIST_LENGTH = 50;

/** Ghost text is offered for a next keyword this likely, or for a begun one that outweighs its rivals. */
const GHOST_CONFIDENCE = 0.15;
const GHOST_SHARE = 0.4;

const foldedTerms = new WeakMap<Ranking, string[]>();

export interface Query {
  /** With no item, terms go by frequency. */
  file?: string;
  given?: string[];
  typed?: string;
  top?: number;
  /** If absent, terms of every language. */
  language?: string;
  /** Terms to leave out. */
  hidden?(term: string): boolean;
}

/** The terms that fit what was typed and are not given, best first. */
export function complete(
  ranking: Ranking,
  { file, given = [], typed = '', top = LIST_LENGTH, language, hidden }: Query,
): Match[] {
  const { terms, counts } = ranking;
  const confidences = ranking.scores(file, given);
  const scores = typed ? weighByFit(ranking, confidences, typed) : confidences;
  const best = new TopK(Math.min(top, terms.length), (a, b) => terms[a] < terms[b]);
  const isWanted = (term: string) =>
    (language === undefined || languageOfTerm(term) === language) && !hidden?.(term);
  for (let place = 0; place < scores.length; place++) {
    if (best.admits(scores[place]) && scores[place] > 0 && isWanted(terms[place]))
      best.offer(place, scores[place]);
  }
  return Array.from(best.take().ids, (place) => ({
    term: terms[place],
    count: counts[place],
    confidence: Math.min(1, confidences[place]),
    score: scores[place],
  }));
}

function weighByFit(ranking: Ranking, confidences: Float64Array, typed: string): Float64Array {
  const folded = foldedTerms.get(ranking) ?? ranking.terms.map((term) => fold(bareTerm(term)));
  foldedTerms.set(ranking, folded);
  const weigh = matcherFor(typed);
  // A term that starts with the very characters typed comes before any looser match, however unlikely it is.
  return confidences.map((confidence, place) => {
    const weight = confidence > 0 ? weigh(folded[place]) : 0;
    return weight * (weight === 1 ? confidence + 0.01 : confidence);
  });
}

/** What to show after the cursor. It only ever continues what was typed. */
export function ghostFor(matches: Match[], typed: string): string | undefined {
  const [best] = matches;
  if (!best?.term.toLowerCase().startsWith(typed.toLowerCase())) return undefined;
  const total = matches.reduce((sum, { score }) => sum + score, 0);
  const sure = typed ? best.score >= GHOST_SHARE * total : best.confidence >= GHOST_CONFIDENCE;
  return (sure && best.term.slice(typed.length)) || undefined;
}
