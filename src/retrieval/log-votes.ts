import type { RelevanceMark } from './learner';
import type { LoggedSession, Searchable } from './query';

/** Whether each file that a session judged was right. */
type Verdicts = Map<string, boolean>;

interface LogIndex {
  verdicts: Verdicts[];
  /** The sessions that judged each file. */
  judges: Map<string, number[]>;
}

const indexes = new WeakMap<LoggedSession[], LogIndex>();

/** Kept for as long as the log is the same array. */
export function indexOf(log: LoggedSession[]): LogIndex {
  const index = indexes.get(log) ?? build(log);
  indexes.set(log, index);
  return index;
}

function build(log: LoggedSession[]): LogIndex {
  const judges = new Map<string, number[]>();
  const verdicts = log.map(({ start, rounds }, session) => {
    const judged: Verdicts = new Map(start.map((file) => [file, true]));
    for (const { right, wrong } of rounds) {
      for (const file of right) judged.set(file, true);
      for (const file of wrong) judged.set(file, false);
    }
    for (const file of judged.keys()) {
      const sessions = judges.get(file);
      if (sessions) sessions.push(session);
      else judges.set(file, [session]);
    }
    return judged;
  });
  return { verdicts, judges };
}

/** What past searches say about this one. */
export interface Advice {
  /** By position. */
  votes: Map<number, number>;
  /** For each mark, the vote that its item would have had without that mark. */
  forecasts: Float32Array;
}

// Tuned with Corel5k's training pictures as queries, on logs with and without slips.
/** The agreement at which a session has half a voice. */
const EVEN_AGREEMENT = 3;
/** What "wrong" takes from a vote, where "right" adds 1. */
const OBJECTION = 0.6;
/** A voice for no opinion, so that one faint voice decides nothing. */
const ABSTENTION = 0.5;

/** Bounds the cost of a round, however long the log. */
const MOST_VOTERS = 100;

interface Votes {
  right: number;
  wrong: number;
}

const voiceOf = (agreement: number) => 1 / (1 + Math.exp(EVEN_AGREEMENT - agreement));
const voteOf = ({ right, wrong }: Votes) => (right - OBJECTION * wrong) / (right + wrong + ABSTENTION);

/** Most items are wrong for most searches, so agreeing that one is wrong says nothing. */
const agreementOf = (ours: boolean, theirs: boolean) => (ours === theirs ? Number(ours) : -1);

/** Sessions that share a right item with the marks vote as they judged, the louder the more they agree. */
export function logVotes(
  items: Searchable,
  marks: RelevanceMark[],
  log: LoggedSession[],
  except?: number,
): Advice {
  const { verdicts, judges } = indexOf(log);
  const files = marks.map(({ position }) => (position === undefined ? '' : items.files[position]));
  const sessions = new Map<number, { session: number; agreement: number; shared: number }>();
  marks.forEach(({ right }, i) => {
    for (const session of judges.get(files[i]) ?? []) {
      const standing = sessions.get(session) ?? { session, agreement: 0, shared: 0 };
      const agreement = agreementOf(right, verdicts[session].get(files[i]) === true);
      standing.agreement += agreement;
      if (agreement > 0) standing.shared++;
      sessions.set(session, standing);
    }
  });
  const voters = [...sessions.values()]
    .filter(({ session, shared }) => shared > 0 && session !== except)
    .sort((a, b) => b.agreement - a.agreement)
    .slice(0, MOST_VOTERS);

  const tallies = new Map<number, Votes>();
  for (const { session, agreement } of voters) {
    const voice = voiceOf(agreement);
    for (const [file, right] of verdicts[session]) {
      const position = items.positions.get(file);
      if (position === undefined) continue;
      const tally = tallies.get(position) ?? { right: 0, wrong: 0 };
      tally[right ? 'right' : 'wrong'] += voice;
      tallies.set(position, tally);
    }
  }

  const forecasts = Float32Array.from(marks, (mark, i) => {
    const tally = { right: 0, wrong: 0 };
    for (const { session, agreement, shared } of voters) {
      const right = verdicts[session].get(files[i]);
      if (right === undefined) continue;
      const own = agreementOf(mark.right, right);
      if (shared > own) tally[right ? 'right' : 'wrong'] += voiceOf(agreement - own);
    }
    return voteOf(tally);
  });
  return { votes: new Map([...tallies].map(([position, tally]) => [position, voteOf(tally)])), forecasts };
}
