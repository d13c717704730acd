import { TopK } from '../../graph/index';
import { followPatterns, positivesOf } from '../patterns/follow';
import type { Patterns } from '../patterns/mine';
import { clusterCentres, queryPoint } from '../patterns/query-points';
import type { Results, Searchable, SearchQuery } from '../query';
import { featureWeights, weightedDistance } from './reweight';

/** Only this many items are compared with every query point, so that a round is one pass. */
const SHORTLIST = 1000;

/** Each is on unless turned off. With all off, the marks and the log count for nothing. */
interface FeedbackSteps {
  move?: boolean;
  reweight?: boolean;
  /** To several query points: the clusters of the positives, and those that the patterns lead to. */
  expand?: boolean;
}

/** A round of Sarika and Reddy's search. Items from the log score above 1, and neighbours up to 1. */
export function searchAsPublished(
  items: Searchable,
  query: SearchQuery,
  patterns: Patterns | undefined,
  { move = true, reweight = true, expand = true }: FeedbackSteps = {},
): Results {
  const { vectors, positions } = items;
  const positives = positivesOf(query.rounds);
  const point = queryPoint(move ? positives : positivesOf(query.rounds.slice(0, 1)));
  const weights = reweight ? featureWeights(positives, vectors) : point.map(() => 1);
  const expansion = expand ? clusterCentres(positives) : [point];

  const rank = (candidates: number[], base: number): Results =>
    candidates
      .map((position) => {
        const distanceTo = (target: Float32Array) => weightedDistance(target, vectors[position], weights);
        const distance = (distanceTo(point) + Math.min(...expansion.map(distanceTo))) / 2;
        return { position, score: base + 1 / (1 + distance) };
      })
      .sort((a, b) => b.score - a.score || a.position - b.position);

  const files = (expand && patterns ? followPatterns(patterns, query) : []).flatMap((past) => past.files);
  const logged = new Set(files.flatMap((file) => positions.get(file) ?? []).filter((at) => query.admits(at)));
  const results = rank([...logged], 1);
  if (results.length >= query.top) return results.slice(0, query.top);

  const centre = queryPoint([point, queryPoint(expansion)]);
  const neighbours = shortlist(vectors, query, centre, weights).filter((position) => !logged.has(position));
  return results.concat(rank(neighbours, 0)).slice(0, query.top);
}

function shortlist(
  vectors: Float32Array[],
  query: SearchQuery,
  centre: Float32Array,
  weights: Float32Array,
): number[] {
  const nearest = new TopK(Math.min(Math.max(SHORTLIST, query.top), vectors.length));
  for (let position = 0; position < vectors.length; position++) {
    const score = -weightedDistance(centre, vectors[position], weights);
    if (nearest.admits(score) && query.admits(position)) nearest.offer(position, score);
  }
  return [...nearest.take().ids];
}
