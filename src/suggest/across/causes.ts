import type { MixedMediaGraph, Node } from '../../graph/index';
import { holdersOf } from './holders';

/** The tokens of one attribute, or some of them. */
export interface TokenFilter {
  attribute: string;
  accept(token: Node): boolean;
}

/** Counts of objects, estimated from a sample when the token is frequent. */
interface Causes {
  /** Those that have the token and anything of the other side. */
  objects: number;
  /** For each token of the other side: those that have both, and how many of them it accounts for. */
  tokens: Map<Node, { together: number; explained: number }>;
}

/** A sample ends with this many tokens, but not before it has this many objects; or else with the last visit. */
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
export function causesOf(graph: MixedMediaGraph, token: Node, side: TokenFilter): Causes {
  const { tokens, rows, scale } = sample(graph, token, side);
  const counts = tokens.map((other) => graph.count(other));
  const chance = (rows.length * scale) / graph.holders(side.attribute);
  const estimate = (sum: number, place: number) => Math.min(sum * scale, counts[place]);

  const seen = new Float64Array(tokens.length);
  for (const row of rows) for (const place of row) seen[place]++;
  const together = seen.map(estimate);
  let explained = together;
  for (let round = 0; round < ROUNDS; round++) {
    const strengths = explained.map((objects, place) => objects / (counts[place] + PRIOR));
    const received = new Float64Array(tokens.length);
    for (const row of rows) {
      let total = chance;
      for (const place of row) total += strengths[place];
      for (const place of row) received[place] += strengths[place] / total;
    }
    explained = received.map(estimate);
  }
  return {
    objects: rows.length * scale,
    tokens: new Map(
      tokens.map((other, place) => [other, { together: together[place], explained: explained[place] }]),
    ),
  };
}

/** A row for each object, of places in `tokens`. Each row stands for `scale` objects. */
function sample(graph: MixedMediaGraph, token: Node, { attribute, accept }: TokenFilter) {
  const tokens: Node[] = [];
  const places = new Map<Node, number>();
  const rows: number[][] = [];
  let [visits, size] = [0, 0];
  for (const object of holdersOf(graph, token)) {
    const row: number[] = [];
    for (const other of graph.valuesOf(object, attribute)) {
      let place = places.get(other);
      if (place === undefined) {
        place = other !== token && accept(other) ? tokens.push(other) - 1 : -1;
        places.set(other, place);
      }
      if (place >= 0) row.push(place);
    }
    if (row.length > 0) rows.push(row);
    size += row.length;
    visits++;
    if ((size >= SAMPLE.tokens && rows.length >= SAMPLE.objects) || visits === SAMPLE.visits) break;
  }
  return { tokens, rows, scale: graph.count(token) / visits };
}
