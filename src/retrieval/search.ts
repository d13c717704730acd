import { dot, TopK } from '../math/index';
import { Learner, loggedMarks, marksOf } from './learner';
import { logVotes } from './log-votes';
import { patternVotes } from './pattern-votes';
import type { Patterns } from './patterns';
import type { LoggedSession, Results, Searchable, SearchQuery } from './query';

export interface PastSearches {
  /** The oldest first. */
  log: LoggedSession[];
  patterns?: Patterns;
}

/** How many items the learner scores, beyond those asked for. */
const SHORTLIST = 500;

/** The most weight that the log has before any feedback. Tuned with Corel5k's training pictures as queries. */
const OPENING_TRUST = 0.1;
/** How many of the latest searches that weight is earned on. */
const TRACK_RECORD = 8;

/** Ranks by looks, as learned from the marks, and by past searches as far as they foretell those marks. */
export function search(
  items: Searchable,
  query: SearchQuery,
  { log, patterns }: PastSearches = { log: [] },
): Results {
  const marks = marksOf(query.rounds);
  const learner = new Learner(marks);
  const bonuses = new Map<number, number>();
  const heed = (votes: Map<number, number>, trust: number) => {
    if (trust === 0) return;
    for (const [position, vote] of votes) bonuses.set(position, (bonuses.get(position) ?? 0) + trust * vote);
  };

  const { votes, forecasts } = logVotes(items, marks, log);
  const opening = query.rounds.length === 1 && votes.size > 0;
  const earned = learner.weigh(forecasts);
  heed(votes, earned || (opening ? openingTrust(items, log) : 0));
  // The patterns are mined from the log, so they are heard only once it has earned trust.
  if (patterns && earned > 0) {
    const advice = patternVotes(items, marks, query, patterns);
    heed(advice.votes, learner.weigh(advice.forecasts));
  }

  const direction = learner.direction();
  const count = query.top + SHORTLIST;
  const alike = best(
    items.vectors.keys(),
    (position) => dot(direction, items.vectors[position]),
    count,
    query,
  );
  const advised = best(bonuses.keys(), (position) => bonuses.get(position) ?? 0, count, query);
  const shortlist = [...new Set([...alike, ...advised])];
  const scores = learner.scores(shortlist.map((position) => items.vectors[position]));
  return shortlist
    .map((position, i) => ({ position, score: scores[i] + (bonuses.get(position) ?? 0) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, query.top);
}

/** A first page has no marks to test the log on, so the latest searches stand in, each left out in turn. */
function openingTrust(items: Searchable, log: LoggedSession[]): number {
  const latest = [...log.keys()].slice(-TRACK_RECORD);
  const helped = latest.filter((session) => {
    const marks = loggedMarks(items, log[session]);
    return new Learner(marks).weigh(logVotes(items, marks, log, session).forecasts) > 0;
  });
  return (OPENING_TRUST * helped.length) / latest.length;
}

function best(
  positions: Iterable<number>,
  scoreOf: (position: number) => number,
  count: number,
  { admits }: SearchQuery,
) {
  const kept = new TopK(count);
  for (const position of positions) {
    const score = scoreOf(position);
    if (kept.admits(score) && admits(position)) kept.offer(position, score);
  }
  return kept.take().ids;
}
