import type { RelevanceMark } from './learner';
import type { Advice } from './log-votes';
import { followPatterns, type Patterns } from './patterns';
import type { Searchable, SearchQuery } from './query';

/** How many of the latest rounds the patterns are tested on. */
const TESTED_ROUNDS = 3;

/** The past query points that the patterns lead to vote for their items. */
export function patternVotes(
  items: Searchable,
  marks: RelevanceMark[],
  query: SearchQuery,
  patterns: Patterns,
): Advice {
  const { rounds } = query;
  const votesAfter = (count: number) => {
    const points = followPatterns(patterns, { ...query, rounds: rounds.slice(0, count) });
    const votes = new Map<number, number>();
    for (const file of points.flatMap(({ files }) => files)) {
      const position = items.positions.get(file);
      // Each further voice halves what is missing from a whole vote.
      if (position !== undefined) votes.set(position, (1 + (votes.get(position) ?? 0)) / 2);
    }
    return votes;
  };

  const foretold = new Map<number | undefined, number | undefined>();
  for (let round = Math.max(1, rounds.length - TESTED_ROUNDS); round < rounds.length; round++) {
    const votes = votesAfter(round);
    for (const { position } of [...rounds[round].right, ...rounds[round].wrong]) {
      if (position !== undefined) foretold.set(position, votes.get(position));
    }
  }
  const forecasts = Float32Array.from(marks, ({ position }) => foretold.get(position) ?? 0);
  return { votes: votesAfter(rounds.length), forecasts };
}
