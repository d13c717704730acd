import type { Search, SearchRound } from '../../../protocol/search';

export type Verdict = keyof SearchRound;
export type Start = Omit<Search, 'rounds'>;

/** One round's results. They are kept, so that no picture moves while the user is judging it. */
export interface Page {
  files: string[];
  where: string;
  /** Whether every picture had been read. */
  complete: boolean;
}

/** A search as the user works through it. */
export interface Session {
  id: string;
  start: Start;
  past: { marks: SearchRound; page?: Page }[];
  /** Of the round on show. */
  marks: SearchRound;
  page?: Page;
}

const noMarks: SearchRound = { right: [], wrong: [] };

export const hasMarks = ({ right, wrong }: SearchRound) => right.length + wrong.length > 0;

export const isStarted = ({ like = [], region, terms = [] }: Start) =>
  like.length + terms.length > 0 || region !== undefined;

export function sessionOf(search: Search, id: string = crypto.randomUUID()): Session {
  const { like, unlike, region, terms, rounds = [] } = search;
  const past = rounds.map((marks) => ({ marks }));
  return { id, start: { like, unlike, region, terms }, past, marks: noMarks };
}

export function searchOf({ start, past }: Session): Search {
  return { ...start, rounds: past.map(({ marks }) => marks) };
}

export function verdictOn({ marks }: Session, file: string): Verdict | undefined {
  return (['right', 'wrong'] as const).find((verdict) => marks[verdict].includes(file));
}

function withVerdict(round: SearchRound, files: string[], verdict: Verdict | undefined): SearchRound {
  const under = (heading: Verdict) => [
    ...round[heading].filter((file) => !files.includes(file)),
    ...(heading === verdict ? files : []),
  ];
  return { right: under('right'), wrong: under('wrong') };
}

/** With no verdict, takes their marks off. */
export function marked(session: Session, files: string[], verdict: Verdict | undefined): Session {
  return { ...session, marks: withVerdict(session.marks, files, verdict) };
}

/** Turns a picture that was marked right to wrong, in whichever round that was. */
export function retracted(session: Session, file: string): Session {
  const mend = (marks: SearchRound) =>
    marks.right.includes(file) ? withVerdict(marks, [file], 'wrong') : marks;
  const past = session.past.map((round) => ({ ...round, marks: mend(round.marks) }));
  return { ...session, past, marks: mend(session.marks) };
}

/** The marks on show become a round, and the next page is yet to be asked for. */
export function refined({ id, start, past, marks, page }: Session): Session {
  return { id, start, past: hasMarks(marks) ? [...past, { marks, page }] : past, marks: noMarks };
}

export function steppedBack(session: Session): Session {
  const { id, start, past } = session;
  const last = past.at(-1);
  return last ? { id, start, past: past.slice(0, -1), ...last } : session;
}

/** All that were marked right, the latest first. */
export function foundIn({ past, marks }: Session): string[] {
  return [...past.flatMap((round) => round.marks.right), ...marks.right].reverse();
}
