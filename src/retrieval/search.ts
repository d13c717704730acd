import { dot } from '../math/index';
import { logVotes } from './log-votes';
import { patternVotes } from './pattern-votes';
import type { Patterns } from './patterns';
import { type LoggedSession, type Results, type Searchable, type SearchQuery, shortlistOf } from './query';
import { loggedMarks, marksOf, RelevanceModel } from './relevance-model';

export interface PastSearches {
  /** The oldest first. */
  log: LoggedSession[];
  patterns?: Patterns;
}

/** How many items the learner scores, beyond those asked for. */
const SHORTLIST = 500;

/** The most weight that the log has before any feedback. Tuned with Corel5k's training pictures as queries. */
const FIRST_ROUND_WEIGHT = 0.1;
/** How many of the latest searches are used to estimate that weight. */
const VALIDATION_SESSIONS = 8;

/** Relevance feedback: kernel ridge regression on the marks, plus the votes of past searches that predict them. */
export function search(
  items: Searchable,
  query: SearchQuery,
  { log, patterns }: PastSearches = { log: [] },
): Results {
  const { detailOf = (position: number) => items.vectors[position] } = items;
  const marks = marksOf(query.rounds).map((mark) =>
    mark.position === undefined ? mark : { ...mark, detail: detailOf(mark.position) },
  );
  const { prior } = query;
  const learner = new RelevanceModel(marks, prior?.expected);
  const priorOf = (position: number) => (prior ? prior.expected[position] + prior.bonuses[position] : 0);
  const bonuses = new Map<number, number>();
  const addVotes = (votes: Map<number, number>, weight: number) => {
    if (weight === 0) return;
    for (const [position, vote] of votes) bonuses.set(position, (bonuses.get(position) ?? 0) + weight * vote);
  };

  const { votes, predictions } = logVotes(items, marks, log);
  const isFirstRound = query.rounds.length === 1 && votes.size > 0;
  const logWeight = learner.weigh(predictions);
  addVotes(votes, logWeight || (isFirstRound ? firstRoundWeight(items, log) : 0));
  // The patterns are mined from the log, so they are used only if the log has a significant weight.
  if (patterns && logWeight > 0) {
    const evidence = patternVotes(items, marks, query, patterns);
    addVotes(evidence.votes, learner.weigh(evidence.predictions));
  }

  const direction = learner.direction();
  const count = query.top + SHORTLIST;
  const similar = shortlistOf(
    items.vectors.keys(),
    (position) => dot(direction, items.vectors[position]) + priorOf(position),
    count,
    query,
  );
  const voted = shortlistOf(bonuses.keys(), (position) => bonuses.get(position) ?? 0, count, query);
  const shortlist = [...new Set([...similar, ...voted])];
  const scores = learner.scores(shortlist.map(detailOf));
  return shortlist
    .map((position, i) => ({ position, score: scores[i] + priorOf(position) + (bonuses.get(position) ?? 0) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, query.top);
}

/** The first round has no marks to validate the log on, so it is cross-validated on the latest searches. */
function firstRoundWeight(items: Searchable, log: LoggedSession[]): number {
  const latest = [...log.keys()].slice(-VALIDATION_SESSIONS);
  const helped = latest.filter((session) => {
    const marks = loggedMarks(items, log[session]);
    return new RelevanceModel(marks).weigh(logVotes(items, marks, log, session).predictions) > 0;
  });
  return (FIRST_ROUND_WEIGHT * helped.length) / latest.length;
}
