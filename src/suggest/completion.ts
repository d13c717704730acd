import { languageOfTerm } from '../captions/language';
import { TopK } from '../math/index';
import { matcherFor, sieveFor } from './matching';
import type { Ranking } from './ranking/ranking';

export interface TermMatch {
  term: string;
  count: number;
  confidence: number;
  /** The confidence, weighed by how well the term fits what was typed. */
  score: number;
}

export const LIST_LENGTH = 50;

/** Ghost text is offered for a next keyword this likely, or for a partly typed one with this share of the scores. */
const GHOST_CONFIDENCE = 0.15;
const GHOST_SHARE = 0.4;

/** A term that starts with the very characters typed comes before any looser match, however unlikely it is. */
const BEGINNING_BONUS = 0.01;

interface CompletionQuery {
  /** With no item, terms go by frequency. */
  file?: string;
  given?: string[];
  typed?: string;
  top?: number;
  /** If absent, terms of every language. */
  language?: string;
  /** Terms to leave out. */
  hidden?(term: string): boolean;
  /** The result of `idsFitting`, from a caller that has the same characters typed many times. */
  among?: number[];
}

/** The terms that fit what was typed and are not given, best first. */
export function complete(
  ranking: Ranking,
  { file, given = [], typed = '', top = LIST_LENGTH, language, hidden, among }: CompletionQuery,
): TermMatch[] {
  const { terms, counts } = ranking;
  const confidences = ranking.scores(file, given);
  const scoreOf = typed ? byFit(ranking, typed) : (confidence: number) => confidence;
  const bonus = typed ? BEGINNING_BONUS : 0;
  const best = new TopK(Math.min(top, terms.length), (a, b) => terms[a] < terms[b]);
  const isWanted = (term: string) =>
    (language === undefined || languageOfTerm(term) === language) && !hidden?.(term);
  for (let at = 0, end = (among ?? confidences).length; at < end; at++) {
    const id = among ? among[at] : at;
    const confidence = confidences[id];
    if (!(confidence > 0 && best.admits(confidence + bonus))) continue;
    const score = scoreOf(confidence, id);
    if (score > 0 && best.admits(score) && isWanted(terms[id])) best.offer(id, score);
  }
  const { ids, scores } = best.take();
  return Array.from(ids, (id, rank) => ({
    term: terms[id],
    count: counts[id],
    confidence: Math.min(1, confidences[id]),
    score: scores[rank],
  }));
}

/** The ids of the terms that fit what was typed at all. */
export function idsFitting(ranking: Ranking, typed: string): number[] {
  const scoreOf = byFit(ranking, typed);
  const ids: number[] = [];
  for (let id = 0; id < ranking.counts.length; id++) if (scoreOf(1, id) > 0) ids.push(id);
  return ids;
}

function byFit({ list }: Ranking, typed: string): (confidence: number, id: number) => number {
  const { folded, letters } = list.asTyped();
  const [mayFit, weigh] = [sieveFor(typed), matcherFor(typed)];
  return (confidence, id) => {
    const weight = mayFit(letters[id]) ? weigh(folded[id]) : 0;
    return weight === 1 ? confidence + BEGINNING_BONUS : weight * confidence;
  };
}

/** What to show after the cursor. It only ever continues what was typed. */
export function ghostFor(matches: TermMatch[], typed: string): string | undefined {
  const [best] = matches;
  if (!best?.term.toLowerCase().startsWith(typed.toLowerCase())) return undefined;
  const total = matches.reduce((sum, { score }) => sum + score, 0);
  const sure = typed ? best.score >= GHOST_SHARE * total : best.confidence >= GHOST_CONFIDENCE;
  return (sure && best.term.slice(typed.length)) || undefined;
}
