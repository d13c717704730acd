import type { LoggedSession } from './query';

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
