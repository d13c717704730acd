import type { LogEvidence } from './log-votes';
import { followPatterns, type Patterns } from './patterns';
import type { Searchable, SearchQuery } from './query';
import type { RelevanceMark } from './relevance-model';

/** How many of the latest rounds the patterns are tested on. */
const TESTED_ROUNDS = 3;

/** The past query points that the patterns lead to vote for their items. */
export function patternVotes(
  items: Searchable,
  marks: RelevanceMark[],
  query: SearchQuery,
  patterns: Patterns,
): LogEvidence {
  const { rounds } = query;
  const votesAfter = (count: number) => {
    const points = followPatterns(patterns, { ...query, rounds: rounds.slice(0, count) });
    const votes = new Map<number, number>();
    for (const file of points.flatMap(({ files }) => files)) {
      const position = items.positions.get(file);
      // An item that n query points have gets a vote of 1 − 2⁻ⁿ.
      if (position !== undefined) votes.set(position, (1 + (votes.get(position) ?? 0)) / 2);
    }
    return votes;
  };

  const predicted = new Map<number | undefined, number | undefined>();
  for (let round = Math.max(1, rounds.length - TESTED_ROUNDS); round < rounds.length; round++) {
    const votes = votesAfter(round);
    for (const { position } of [...rounds[round].right, ...rounds[round].wrong]) {
      if (position !== undefined) predicted.set(position, votes.get(position));
    }
  }
  const predictions = Float32Array.from(marks, ({ position }) => predicted.get(position) ?? 0);
  return { votes: votesAfter(rounds.length), predictions };
}
