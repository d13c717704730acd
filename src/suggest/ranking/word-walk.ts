/** The walk along the links between meanings, which carries what captions teach of their terms to other words. */
import { type Node, type WeightedLink, walkOnLinks } from '../../graph/index';
import { dot, TopK } from '../../math/index';
import type { Lexicon, Word } from '../new-words/index';
import { sigmoid } from './logistic';
import type { Ranking } from './ranking';

/** The walk is among so many of the item's likeliest terms, and of its nearest captioned items. */
const WALKED = { terms: 12, items: 4 };

/** A link begins at the first cosine, and has its full weight of 1 from the second. Two words' cosine is centred. */
const WORD_LINK = { from: 0.35, fully: 0.7 };
const ITEM_LINK = { from: 0.06, fully: 0.12 };
/** Everything also links to the item itself, so that a word's only link counts for little if it is weak. */
const OWN_LINK = 0.5;
const EPSILON = 1e-4;

const weightAt = (cosine: number, { from, fully }: typeof WORD_LINK) =>
  Math.max(0, Math.min(1, (cosine - from) / (fully - from)));

function implies(narrow: Word, broad: Word): boolean {
  const line = broad.listed ?? broad.nearest;
  return line !== undefined && (narrow.listed ?? narrow.nearest)?.implies.includes(line) === true;
}

const linkBetween = (lexicon: Lexicon, a: Word, b: Word) =>
  implies(a, b) || implies(b, a)
    ? 1
    : weightAt(dot(lexicon.centred(a.meaning), lexicon.centred(b.meaning)), WORD_LINK);

/**
 * Gives the mass that reaches a word, from -1 to 1. The item's votes have reached its terms, and the walk restarts
 * at each with what they taught: the term's chance less its zero-shot chance. A new word is only ever the last
 * step, so its mass does not depend on which others are asked about.
 */
export function walkToWords(ranking: Ranking, item: Node, given: string[]): (word: Word) => number {
  const { graph, method } = ranking;
  const { meanings, restart } = method;
  const { priors, links: neighbours } = ranking.votes.evidenceOf(item);
  if (restart === 1 || !meanings || !priors) return () => 0;

  const chances = ranking.scores(graph.label(item), given);
  const likeliest = new TopK(WALKED.terms, (a, b) => ranking.terms[a] < ranking.terms[b]);
  for (const id of priors.ids) if (chances[id] > 0) likeliest.offer(id, chances[id]);
  const terms = [...likeliest.take().ids].flatMap((id) => {
    const seen = priors.zeroShotOf(id);
    return seen ? [{ word: seen.word, taught: chances[id] - sigmoid(seen.logOdds) }] : [];
  });
  const pictures = neighbours
    .slice(0, WALKED.items)
    .flatMap(([other]) => meanings.ofItem(graph.label(other)) ?? []);

  // The nodes are the terms, then the neighbours, and last the item.
  const own = terms.length + pictures.length;
  const lexicon = method.lexicon();
  const linksOf = (word: Word) => [
    ...terms.map((term) => linkBetween(lexicon, word, term.word)),
    ...pictures.map((picture) => weightAt(dot(picture, word.meaning), ITEM_LINK)),
    OWN_LINK,
  ];
  const links: WeightedLink[] = [
    ...terms.flatMap(({ word }, from) =>
      linksOf(word).flatMap((weight, to): WeightedLink[] =>
        to > from && weight > 0 ? [[from, to, weight]] : [],
      ),
    ),
    ...pictures.map((_, at): WeightedLink => [terms.length + at, own, OWN_LINK]),
  ];
  const seeds = terms.map(({ taught }) => taught);
  const masses = walkOnLinks(own + 1, links, seeds, { restart, epsilon: EPSILON });

  return (word) => {
    let [mass, degree] = [0, 0];
    for (const [node, weight] of linksOf(word).entries()) {
      mass += weight * masses[node];
      degree += weight;
    }
    return mass / degree;
  };
}
