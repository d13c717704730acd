import type { Search, SearchRound } from '../../../protocol/search';

export type Verdict = keyof SearchRound;
export type SearchStart = Omit<Search, 'rounds'>;

/** One round's results. They are kept, so that no picture moves while the user is judging it. */
export interface ResultPage {
  files: string[];
  where: string;
  /** Whether every picture had been read. */
  complete: boolean;
}

/** A search as the user works through it. */
export interface SearchSession {
  id: string;
  start: SearchStart;
  past: { marks: SearchRound; page?: ResultPage }[];
  /** Of the round on show. */
  marks: SearchRound;
  page?: ResultPage;
}

const noMarks: SearchRound = { right: [], wrong: [] };

export const hasMarks = ({ right, wrong }: SearchRound) => right.length + wrong.length > 0;

export const isStarted = ({ like = [], region, terms = [] }: SearchStart) =>
  like.length + terms.length > 0 || region !== undefined;

export function sessionOf(search: Search, id: string = crypto.randomUUID()): SearchSession {
  const { like, unlike, region, terms, rounds = [] } = search;
  const past = rounds.map((marks) => ({ marks }));
  return { id, start: { like, unlike, region, terms }, past, marks: noMarks };
}

export function searchOf({ start, past }: SearchSession): Search {
  return { ...start, rounds: past.map(({ marks }) => marks) };
}

export function verdictOn({ marks }: SearchSession, file: string): Verdict | undefined {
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
export function marked(session: SearchSession, files: string[], verdict: Verdict | undefined): SearchSession {
  return { ...session, marks: withVerdict(session.marks, files, verdict) };
}

/** Turns a picture that was marked right to wrong, in whichever round that was. */
export function retracted(session: SearchSession, file: string): SearchSession {
  const mend = (marks: SearchRound) =>
    marks.right.includes(file) ? withVerdict(marks, [file], 'wrong') : marks;
  const past = session.past.map((round) => ({ ...round, marks: mend(round.marks) }));
  return { ...session, past, marks: mend(session.marks) };
}

/** The marks on show become a round, and the next page is yet to be asked for. */
export function refined({ id, start, past, marks, page }: SearchSession): SearchSession {
  return { id, start, past: hasMarks(marks) ? [...past, { marks, page }] : past, marks: noMarks };
}

export function steppedBack(session: SearchSession): SearchSession {
  const { id, start, past } = session;
  const last = past.at(-1);
  return last ? { id, start, past: past.slice(0, -1), ...last } : session;
}

/** All that were marked right, the latest first. */
export function foundIn({ past, marks }: SearchSession): string[] {
  return [...past.flatMap((round) => round.marks.right), ...marks.right].reverse();
}
