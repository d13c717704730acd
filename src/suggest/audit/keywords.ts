import type { Node } from '../../graph/index';
import { type ItemGraph, sampleItemsWith } from '../item-graph';
import type { Ranking } from '../ranking/ranking';

/** A caption's terms are hidden in this many folds, so that a long caption costs no more than a short one. */
const FOLDS = 3;
/** How many of a term's items show how well it can be predicted. */
const REFERENCE_ITEMS = 24;

/** The constants below were chosen on the validation sets of `bench audit`. */
const LEAST_MISSING = 0.7;
/** People leave true keywords out on purpose, so a lack is never as sure a fault as its chance says. */
const MISSING_WEIGHT = 0.8;
export const LEAST_DOUBT = 0.4;
/** No keyword with a better chance than this can reach `LEAST_DOUBT`. */
export const MOST_DOUBTED_CHANCE = 0.06;
/** A reference item counts half if its chance is this many times the keyword's, after the floor is added to that. */
const CONTRAST = 15;
const CHANCE_FLOOR = 0.0005;

/** The terms that a caption probably lacks. */
export function missingTerms(ranking: Ranking, file: string, terms: string[]) {
  const missing: { term: string; chance: number; score: number }[] = [];
  const chances = ranking.scores(file, terms);
  for (let id = 0; id < chances.length; id++) {
    const chance = chances[id];
    if (chance >= LEAST_MISSING)
      missing.push({ term: ranking.terms[id], chance, score: MISSING_WEIGHT * chance });
  }
  return missing;
}

/** The chance that each `wanted` term of a caption has, going by the item and the rest of the caption. */
export function chancesOf(ranking: Ranking, file: string, terms: string[], wanted = terms) {
  const chances = new Map<string, number>();
  const item = ranking.graph.objectNode(file);
  for (let fold = 0; item !== undefined && fold < FOLDS; fold++) {
    const hidden = terms.filter((term, index) => index % FOLDS === fold && wanted.includes(term));
    if (hidden.length === 0) continue;
    const given = terms.filter((_, index) => index % FOLDS !== fold);
    for (const [at, chance] of ranking.chances(item, given, hidden).entries())
      chances.set(hidden[at], chance);
  }
  return chances;
}

/** A fixed sample of the items that have a term, which shows how well it is usually predicted. */
export const referenceItemsOf = (graph: ItemGraph, term: string): Node[] =>
  sampleItemsWith(graph, graph.tokenNode('terms', term), REFERENCE_ITEMS);

/**
 * The evidence against a keyword: the share of the term's other items on which it is far likelier than here.
 * Squaring spares a term that is often unlikely, and n / (n + 1) one that has few other items.
 */
export function doubtOf(chance: number, elsewhere: number[]): number {
  const bar = (CONTRAST * (chance + CHANCE_FLOOR)) ** 2;
  const against = elsewhere.reduce((sum, other) => sum + other ** 2 / (other ** 2 + bar), 0);
  return against && against ** 2 / (elsewhere.length * (elsewhere.length + 1));
}
