/** Finds the tokens of one attribute that stand for a token of another, as a word does for its translation. */
import type { MixedMediaGraph, Node } from '../../graph/index';
import { shuffledObjectsOf } from '../item-graph';
import { fold } from '../matching';

/** The tokens of one attribute, or some of them. */
interface TokenFilter {
  attribute: string;
  accept(token: Node): boolean;
}

/** Counts of objects, estimated from a sample when the token is frequent. */
interface Alignment {
  /** Those that have the token and anything of the other side. */
  objects: number;
  /** For each token of the other side: those that have both, and how many of them it accounts for. */
  tokens: Map<Node, { together: number; explained: number }>;
}

/** A sample is complete once it has both this many tokens and this many objects, or after this many visits. */
const SAMPLE = { tokens: 6000, objects: 60, visits: 5000 };
/** Chosen on Multi30k's rare words and on emoji names, as is PRIOR. */
const ROUNDS = 3;
/** Objects added to each count, or a token seen once would explain all that stands beside it. */
const PRIOR = 4;

/**
 * Two steps of a walk, from a token through its objects to the other side, with explaining away: each object
 * hands its unit to its tokens by how well each predicts the first, and the predictions follow what they
 * received. This is expectation-maximisation for Model 1 (Brown and others, 1993), for one word at a time.
 */
export function align(graph: MixedMediaGraph, token: Node, side: TokenFilter): Alignment {
  const { tokens, rows, scale } = sample(graph, token, side);
  const counts = tokens.map((other) => graph.count(other));
  const chance = (rows.length * scale) / graph.holders(side.attribute);
  const estimate = (sum: number, id: number) => Math.min(sum * scale, counts[id]);

  const seen = new Float64Array(tokens.length);
  for (const row of rows) for (const id of row) seen[id]++;
  const together = seen.map(estimate);
  let explained = together;
  for (let round = 0; round < ROUNDS; round++) {
    const strengths = explained.map((objects, id) => objects / (counts[id] + PRIOR));
    const received = new Float64Array(tokens.length);
    for (const row of rows) {
      let total = chance;
      for (const id of row) total += strengths[id];
      for (const id of row) received[id] += strengths[id] / total;
    }
    explained = received.map(estimate);
  }
  return {
    objects: rows.length * scale,
    tokens: new Map(tokens.map((other, id) => [other, { together: together[id], explained: explained[id] }])),
  };
}

/** A row for each object, of ids in `tokens`. Each row stands for `scale` objects. */
function sample(graph: MixedMediaGraph, token: Node, { attribute, accept }: TokenFilter) {
  const tokens: Node[] = [];
  const ids = new Map<Node, number>();
  const rows: number[][] = [];
  let [visits, size] = [0, 0];
  for (const object of shuffledObjectsOf(graph, token)) {
    const row: number[] = [];
    for (const other of graph.valuesOf(object, attribute)) {
      let id = ids.get(other);
      if (id === undefined) {
        id = other !== token && accept(other) ? tokens.push(other) - 1 : -1;
        ids.set(other, id);
      }
      if (id >= 0) row.push(id);
    }
    if (row.length > 0) rows.push(row);
    size += row.length;
    visits++;
    if ((size >= SAMPLE.tokens && rows.length >= SAMPLE.objects) || visits === SAMPLE.visits) break;
  }
  return { tokens, rows, scale: graph.count(token) / visits };
}

/** A shorter word is inside too many others by chance. */
const SHORTEST_STEM = 4;

function pairsOf(word: string): Set<string> {
  const padded = ` ${fold(word)} `;
  const pairs = new Set<string>();
  for (let at = 1; at < padded.length; at++) pairs.add(padded.slice(at - 1, at + 1));
  return pairs;
}

/** The share of their pairs of letters that two words have in common, from 0 to 1. */
function spellingSimilarityTo(word: string): (other: string) => number {
  const own = pairsOf(word);
  return (other) => {
    const pairs = pairsOf(other);
    let shared = 0;
    for (const pair of pairs) if (own.has(pair)) shared++;
    return (2 * shared) / (own.size + pairs.size);
  };
}

interface WordForm {
  token: Node;
  score: number;
  /** The share of the objects asked about that have it. */
  share: number;
}

/**
 * Inflections and compounds split a word's evidence, so each also votes for the words that it contains, as far
 * as it can have stood in their place: "hund" gains nothing from "hundeleine" where both are always there.
 */
function withLongerForms(forms: WordForm[], spelling: (token: Node) => string): WordForm[] {
  const words = forms.map(({ token }) => fold(spelling(token)));
  return forms.map((form, at) => {
    const word = words[at];
    const votes = forms.map(({ score, share }, other) => {
      const longer = words[other];
      if (word.length < SHORTEST_STEM || longer.length <= word.length || !longer.includes(word)) return 0;
      return score * (word.length / longer.length) * Math.min(1, (1 - form.share) / share);
    });
    return { ...form, score: votes.reduce((sum, vote) => sum + vote, form.score) };
  });
}

/** How many tokens are also walked back from. This and the next two were chosen on Multi30k's rare words. */
const SHORTLIST = 20;
/** Objects added to an answer's count, so that of two rare ones the less rare wins. */
const ANSWER_PRIOR = 8;
/** The same spelling is worth this many objects in common. */
const SPELLING = 3;

/**
 * How well each wanted token of `to` stands for one token: the cosine of their sets of objects, which is the
 * geometric mean of two-step walks in both directions, discounted for what other tokens explain.
 */
export function alignTokens(
  graph: MixedMediaGraph,
  token: Node,
  to: string,
  wanted: (token: Node) => boolean,
  spelling?: (token: Node) => string,
): Map<Node, number> {
  const forward = align(graph, token, { attribute: to, accept: wanted });
  const likeness = spelling && spellingSimilarityTo(spelling(token));
  const candidates = [...forward.tokens].map(([other, { together, explained }]) => {
    const evidence = together + (likeness ? SPELLING * likeness(spelling(other)) ** 2 : 0);
    const score = (objects: number, explainedBack: number) =>
      (evidence / Math.sqrt(forward.objects * (objects + ANSWER_PRIOR))) *
      Math.sqrt(Math.sqrt(explained * explainedBack) / together);
    return { other, together, score, rough: score(graph.count(other), explained) };
  });
  candidates.sort((a, b) => b.rough - a.rough || (graph.label(a.other) < graph.label(b.other) ? -1 : 1));

  // These tokens compete with it to explain an answer. Within one attribute, they are not the answers.
  const attribute = graph.attributeOf(token) ?? to;
  const rivals: TokenFilter = { attribute, accept: (other) => attribute !== to || !wanted(other) };
  const shortlist = candidates.slice(0, SHORTLIST).map(({ other, together, score, rough }) => {
    const back = align(graph, other, rivals);
    const found = back.tokens.get(token);
    // A frequent answer's sample may miss the token, or overcount it: only the share is taken from there.
    const explainedBack = found && (together * found.explained) / found.together;
    return {
      token: other,
      score: explainedBack ? score(Math.max(back.objects, together), explainedBack) : rough,
      share: together / forward.objects,
    };
  });
  const scores = new Map(candidates.map(({ other, rough }) => [other, rough]));
  for (const form of spelling ? withLongerForms(shortlist, spelling) : shortlist)
    scores.set(form.token, form.score);
  return scores;
}
