import type { LoggedSession, Searchable } from './query';
import type { RelevanceMark } from './relevance-model';

/** Whether each file that a session judged was right. */
type Judgements = Map<string, boolean>;

interface LogIndex {
  judgements: Judgements[];
  /** The sessions that judged each file. */
  sessionsByFile: Map<string, number[]>;
}

const indexes = new WeakMap<LoggedSession[], LogIndex>();

/** An inverted index of the log, which is cached for as long as the log is the same array. */
function indexOf(log: LoggedSession[]): LogIndex {
  const known = indexes.get(log);
  if (known) return known;
  const sessionsByFile = new Map<string, number[]>();
  const judgements = log.map(({ start, rounds }, session) => {
    const judged: Judgements = new Map(start.map((file) => [file, true]));
    for (const { right, wrong } of rounds) {
      for (const file of right) judged.set(file, true);
      for (const file of wrong) judged.set(file, false);
    }
    for (const file of judged.keys()) {
      const sessions = sessionsByFile.get(file);
      if (sessions) sessions.push(session);
      else sessionsByFile.set(file, [session]);
    }
    return judged;
  });
  indexes.set(log, { judgements, sessionsByFile });
  return { judgements, sessionsByFile };
}

/** What past searches say about this one. */
export interface LogEvidence {
  /** Each item's vote, by its position. */
  votes: Map<number, number>;
  /** Leave-one-out predictions: for each mark, the vote that its item would get without that mark. */
  predictions: Float32Array;
}

// These were tuned with Corel5k's training pictures as queries, on logs with and without mistaken marks.
/** A session's weight is a logistic function of its agreement with the marks, and is ½ at this agreement. */
const HALF_WEIGHT_AGREEMENT = 3;
/** The weight of a "wrong" judgement in a vote, where a "right" one has 1. */
const WRONG_WEIGHT = 0.6;
/** Added to a vote's denominator, so that one session of low weight decides nothing. */
const SMOOTHING = 0.5;

/** Bounds the cost of a round, however long the log. */
const MOST_VOTERS = 100;

interface Votes {
  right: number;
  wrong: number;
}

const sessionWeight = (agreement: number) => 1 / (1 + Math.exp(HALF_WEIGHT_AGREEMENT - agreement));
const voteOf = ({ right, wrong }: Votes) => (right - WRONG_WEIGHT * wrong) / (right + wrong + SMOOTHING);

/** Most items are wrong for most searches, so agreeing that one is wrong says nothing. */
const agreementOf = (ours: boolean, theirs: boolean) => (ours === theirs ? Number(ours) : -1);

/** Collaborative filtering: past sessions that share a right item vote, weighted by their agreement. */
export function logVotes(
  items: Searchable,
  marks: RelevanceMark[],
  log: LoggedSession[],
  except?: number,
): LogEvidence {
  const { judgements, sessionsByFile } = indexOf(log);
  const files = marks.map(({ position }) => (position === undefined ? '' : items.files[position]));
  const sessions = new Map<number, { session: number; agreement: number; shared: number }>();
  marks.forEach(({ right }, i) => {
    for (const session of sessionsByFile.get(files[i]) ?? []) {
      const overlap = sessions.get(session) ?? { session, agreement: 0, shared: 0 };
      const agreement = agreementOf(right, judgements[session].get(files[i]) === true);
      overlap.agreement += agreement;
      if (agreement > 0) overlap.shared++;
      sessions.set(session, overlap);
    }
  });
  const voters = [...sessions.values()]
    .filter(({ session, shared }) => shared > 0 && session !== except)
    .sort((a, b) => b.agreement - a.agreement)
    .slice(0, MOST_VOTERS);

  const tallies = new Map<number, Votes>();
  for (const { session, agreement } of voters) {
    const weight = sessionWeight(agreement);
    for (const [file, right] of judgements[session]) {
      const position = items.positions.get(file);
      if (position === undefined) continue;
      const tally = tallies.get(position) ?? { right: 0, wrong: 0 };
      tally[right ? 'right' : 'wrong'] += weight;
      tallies.set(position, tally);
    }
  }

  const predictions = Float32Array.from(marks, (mark, i) => {
    const tally = { right: 0, wrong: 0 };
    for (const { session, agreement, shared } of voters) {
      const right = judgements[session].get(files[i]);
      if (right === undefined) continue;
      const own = agreementOf(mark.right, right);
      if (shared > own) tally[right ? 'right' : 'wrong'] += sessionWeight(agreement - own);
    }
    return voteOf(tally);
  });
  return { votes: new Map([...tallies].map(([position, tally]) => [position, voteOf(tally)])), predictions };
}
