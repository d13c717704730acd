/**
 * When a keyword is probably wrong or missing. There are two witnesses: the collection, by the ranker's chance, and
 * the word model, by its zero-shot log-odds. The constants were chosen on the validation sets of `bench audit`,
 * Flickr8k's training pictures, logos and ESC-10.
 */
import { memoised } from '../../captions/grouping';
import type { Node } from '../../graph/index';
import { mean, sum } from '../../math/index';
import { holds, type ItemGraph, sampleItemsWith } from '../item-graph';
import { sigmoid } from '../ranking/logistic';
import type { Ranking } from '../ranking/ranking';
import { lookAlikeFiles } from './outliers';

/** A caption's terms are hidden in this many folds, so that a long caption costs no more than a short one. */
const FOLDS = 3;
/** How many of a term's items show how well it can be predicted, and seen. Fewer than the least show nothing. */
const REFERENCE_ITEMS = { most: 24, least: 3 };

export const LEAST_MISSING = 0.8;
/** A lack does less harm than a wrong word, and is often meant, so it ranks below every doubt. */
const MISSING_WEIGHT = 0.5;

/** The collection sees a term plainly where so many of an item's nearest have it, in number and as a share. */
const PLAIN_AMONG = { nearest: 10, count: 2, share: 0.6 };
/** It speaks against a term whose chance is below this share of its frequency. */
const MOST_LIFT = 0.35;
export const CHANCE_FLOOR = 0.0003;

/** The word model's log-odds: where it sees a term plainly, what it gives any word, and the least that is told apart. */
const SIGHT = { plain: 0, chance: -5, least: -7 };
/** It is a witness to a term that it usually sees better than this, and speaks against one that falls short by so much. */
const LEAST_USUAL_SIGHT = -3.5;
const LEAST_SHORTFALL = 1;

/**
 * Logistic models of a planted keyword. Each bias puts even odds where about one caption in 250 of an untouched set is
 * doubted, so a lone witness needs far more evidence.
 */
const BY_BOTH = { bias: -6, lift: -0.95, sight: -0.95, usualSight: 0.67 };
const BY_COLLECTION = { bias: -5.75, lift: -0.89, record: 2.11, reliable: 1.8 };
export const LEAST_DOUBT = 0.5;
/** A reference item counts half if its chance is this many times the keyword's. */
const CONTRAST = 15;
/** A term is reliable, as a class's name is, as far as the share of its items that give it this chance is in this range. */
const RELIABLE = { chance: 0.6, from: 0.4, to: 0.8 };

/** What the word model makes of a term in one picture, and in the others that have it, as log-odds. */
export interface Sighting {
  here: number;
  usual: number;
}

/** Gives the word model's log-odds that a picture shows a term. Absent where either has no meaning. */
export function sightsBy({ method }: Ranking): (file: string, term: string) => number | undefined {
  const wordOf = memoised((term: string) => {
    const meaning = method.meanings?.ofTerm(term);
    return meaning && method.lexicon().wordFor(term, meaning);
  });
  return (file, term) => {
    const picture = method.meanings?.ofItem(file);
    const word = picture && wordOf(term);
    return word && method.lexicon().scorerFor(picture)(word);
  };
}

export const isPlain = (sight: number) => sight > SIGHT.plain;

/** Absent where the model does not see the term in the pictures that have it, as with a name or a trigger word. */
export function sightingOf(here: number, elsewhere: number[]): Sighting | undefined {
  const usual = (sum(elsewhere) + SIGHT.chance) / (elsewhere.length + 1);
  return elsewhere.length >= REFERENCE_ITEMS.least && usual > LEAST_USUAL_SIGHT ? { here, usual } : undefined;
}

export const speaksAgainst = ({ here, usual }: Sighting) => here < usual - LEAST_SHORTFALL;

/** Tells the terms that an item's nearest captioned neighbours bear out, at a hundredth of the ranker's cost. */
export function plainAmongNeighbours(graph: ItemGraph, item: Node): (term: string) => boolean {
  const captions = lookAlikeFiles(graph, item, PLAIN_AMONG.nearest)
    .flatMap((file) => graph.objectNode(file) ?? [])
    .filter((other) => other !== item && graph.has(other, 'terms'))
    .map((other) => graph.valuesOf(other, 'terms'));
  const least = Math.max(PLAIN_AMONG.count, PLAIN_AMONG.share * captions.length);
  return (term) => {
    const node = graph.tokenNode('terms', term);
    return node !== undefined && captions.filter((terms) => terms.includes(node)).length >= least;
  };
}

/** The files of the items that are linked to one and have a term, the most alike first. */
export function lookAlikesWith(graph: ItemGraph, item: Node, term: string): string[] {
  const token = graph.tokenNode('terms', term) ?? -1;
  return lookAlikeFiles(graph, item).filter((file) => holds(graph, graph.objectNode(file) ?? -1, token));
}

/** Those of some terms that a caption lacks, going by their chances. */
export function missingTerms(terms: string[], chances: ArrayLike<number>) {
  const missing: { term: string; chance: number; score: number }[] = [];
  for (let at = 0; at < chances.length; at++) {
    const chance = chances[at];
    if (chance >= LEAST_MISSING) missing.push({ term: terms[at], chance, score: MISSING_WEIGHT * chance });
  }
  return missing;
}

/** The chance that each `wanted` term of a caption has, going by the item and the rest of the caption. */
export function chancesOf(ranking: Ranking, file: string, terms: string[], wanted = terms) {
  const chances = new Map<string, number>();
  const item = ranking.graph.objectNode(file);
  for (let fold = 0; item !== undefined && fold < FOLDS; fold++) {
    const hidden = terms.filter((_, index) => index % FOLDS === fold);
    if (!hidden.some((term) => wanted.includes(term))) continue;
    const given = terms.filter((_, index) => index % FOLDS !== fold);
    for (const [at, chance] of ranking.chances(item, given, hidden).entries())
      chances.set(hidden[at], chance);
  }
  return chances;
}

/** A fixed sample of the items that have a term, which shows how well it is usually predicted. */
export const referenceItemsOf = (graph: ItemGraph, term: string): Node[] =>
  sampleItemsWith(graph, graph.tokenNode('terms', term), REFERENCE_ITEMS.most);

/** The log of how much likelier a term is for an item than for any. Absent unless that speaks against it. */
export function liftAgainst(ranking: Ranking, item: Node, term: string, chance: number): number | undefined {
  const node = ranking.graph.tokenNode('terms', term);
  const others =
    node === undefined ? 0 : ranking.graph.count(node) - Number(holds(ranking.graph, item, node));
  const lift = ((chance + CHANCE_FLOOR) * ranking.captionsBeside(item)) / others;
  return others >= REFERENCE_ITEMS.least && lift < MOST_LIFT ? Math.log(lift) : undefined;
}

export const doubtByBoth = (lift: number, { here, usual }: Sighting) =>
  sigmoid(
    BY_BOTH.bias +
      BY_BOTH.lift * lift +
      BY_BOTH.sight * Math.max(SIGHT.least, here) +
      BY_BOTH.usualSight * usual,
  );

/** `elsewhere` is the term's chance on its other items. Without it, this is the most that the doubt can be. */
export function doubtByCollection(lift: number, chance: number, elsewhere?: number[]): number {
  const record = elsewhere ? recordAgainst(chance, elsewhere) : 1;
  const share = elsewhere ? mean(elsewhere.map((other) => Number(other > RELIABLE.chance))) : 1;
  const reliability = Math.min(1, Math.max(0, (share - RELIABLE.from) / (RELIABLE.to - RELIABLE.from)));
  return sigmoid(
    BY_COLLECTION.bias +
      BY_COLLECTION.lift * lift +
      BY_COLLECTION.record * record +
      BY_COLLECTION.reliable * reliability,
  );
}

/**
 * The share of a term's other items on which it is far likelier than here. Squaring spares a term that is often
 * unlikely, and n / (n + 1) one that has few other items.
 */
function recordAgainst(chance: number, elsewhere: number[]): number {
  const bar = (CONTRAST * (chance + CHANCE_FLOOR)) ** 2;
  const against = sum(elsewhere.map((other) => other ** 2 / (other ** 2 + bar)));
  return against && against ** 2 / (elsewhere.length * (elsewhere.length + 1));
}
