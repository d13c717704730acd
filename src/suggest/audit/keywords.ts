import type { Node } from '../../graph/index';
import type { ItemGraph } from '../item-graph';
import type { Ranking } from '../ranking/ranking';
import { someHolders } from '../samples';

/** A caption's terms are hidden in this many turns, so that a long caption costs no more than a short one. */
const TURNS = 3;
/** How many of a term's items show how well it can be predicted. */
const WITNESSES = 24;

/** The constants below were chosen on the validation sets of `bench audit`. */
const LEAST_MISSING = 0.7;
/** People leave true keywords out on purpose, so a lack is never as sure a fault as its chance says. */
const MISSING_WEIGHT = 0.8;
export const LEAST_DOUBT = 0.4;
/** No keyword with a better chance than this can reach `LEAST_DOUBT`. */
export const MOST_DOUBTED_CHANCE = 0.06;
/** A witness counts half if its chance is this many times the keyword's, after the floor is added to that. */
const CONTRAST = 15;
const CHANCE_FLOOR = 0.0005;

/** The terms that a caption probably lacks. */
export function missingTerms(ranking: Ranking, file: string, terms: string[]) {
  const missing: { term: string; chance: number; score: number }[] = [];
  const chances = ranking.scores(file, terms);
  for (let place = 0; place < chances.length; place++) {
    const chance = chances[place];
    if (chance >= LEAST_MISSING)
      missing.push({ term: ranking.terms[place], chance, score: MISSING_WEIGHT * chance });
  }
  return missing;
}

/** The chance that each `wanted` term of a caption has, going by the item and the rest of the caption. */
export function chancesOf(ranking: Ranking, file: string, terms: string[], wanted = terms) {
  const chances = new Map<string, number>();
  const item = ranking.graph.objectNode(file);
  for (let turn = 0; item !== undefined && turn < TURNS; turn++) {
    const hidden = terms.filter((term, index) => index % TURNS === turn && wanted.includes(term));
    if (hidden.length === 0) continue;
    const given = terms.filter((_, index) => index % TURNS !== turn);
    for (const [at, chance] of ranking.chances(item, given, hidden).entries())
      chances.set(hidden[at], chance);
  }
  return chances;
}

/** A fixed sample of the items that have a term. */
export const witnessesOf = (graph: ItemGraph, term: string): Node[] =>
  someHolders(graph, graph.tokenNode('terms', term), WITNESSES);

/**
 * The evidence against a keyword: the share of the term's other items on which it is far likelier than here.
 * Squaring spares a term that is often unlikely, and n / (n + 1) one that has few other items.
 */
export function doubtOf(chance: number, elsewhere: number[]): number {
  const bar = (CONTRAST * (chance + CHANCE_FLOOR)) ** 2;
  const against = elsewhere.reduce((sum, other) => sum + other ** 2 / (other ** 2 + bar), 0);
  return against && against ** 2 / (elsewhere.length * (elsewhere.length + 1));
}
