/** The state of a search as the user refines it, round by round. */

import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Search, SearchRound } from '../../../protocol/search';
import { counted } from '../../../protocol/wording';
import { announce } from '../../kit/announcer';
import { useKept } from '../../kit/host';
import { noun } from '../../kit/media';
import type { ViewProps } from '../views';

export type Verdict = keyof SearchRound;
type SearchStart = Omit<Search, 'rounds'>;

/** One round's results. They are kept, so that no picture moves while the user is judging it. */
export interface ResultPage {
  files: string[];
  where: string;
  /** Whether every picture had been read. */
  complete: boolean;
}

interface SearchSession {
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

function sessionOf(search: Search, id: string = crypto.randomUUID()): SearchSession {
  const { like, unlike, region, terms, rounds = [] } = search;
  const past = rounds.map((marks) => ({ marks }));
  return { id, start: { like, unlike, region, terms }, past, marks: noMarks };
}

function searchOf({ start, past }: SearchSession): Search {
  return { ...start, rounds: past.map(({ marks }) => marks) };
}

export function verdictOn({ marks }: SearchSession, file: string): Verdict | undefined {
  return (['right', 'wrong'] as const).find((verdict) => marks[verdict].includes(file));
}

/** With no verdict, takes their marks off. */
function withVerdict(round: SearchRound, files: string[], verdict: Verdict | undefined): SearchRound {
  const under = (heading: Verdict) => [
    ...round[heading].filter((file) => !files.includes(file)),
    ...(heading === verdict ? files : []),
  ];
  return { right: under('right'), wrong: under('wrong') };
}

/** Turns a picture that was marked right to wrong, in whichever round that was. */
function retracted(session: SearchSession, file: string): SearchSession {
  const mend = (marks: SearchRound) =>
    marks.right.includes(file) ? withVerdict(marks, [file], 'wrong') : marks;
  const past = session.past.map((round) => ({ ...round, marks: mend(round.marks) }));
  return { ...session, past, marks: mend(session.marks) };
}

/** The marks on show become a round, and the next page is yet to be asked for. */
function refined({ id, start, past, marks, page }: SearchSession): SearchSession {
  return { id, start, past: hasMarks(marks) ? [...past, { marks, page }] : past, marks: noMarks };
}

function steppedBack(session: SearchSession): SearchSession {
  const { id, start, past } = session;
  const last = past.at(-1);
  return last ? { id, start, past: past.slice(0, -1), ...last } : session;
}

/** All that were marked right, the latest first. */
function foundIn({ past, marks }: SearchSession): string[] {
  return [...past.flatMap((round) => round.marks.right), ...marks.right].reverse();
}

const pageSize = 20;

export type Searcher = ReturnType<typeof useSearch>;
export type SearchProps = ViewProps & { searcher: Searcher };

export function useSearch({ folder, directory, listing, status }: ViewProps) {
  const [session, keepSession] = useKept('search', sessionOf({}));
  const latest = useRef(session);
  const [failure, setFailure] = useState<string>();
  const fail = ({ message }: Error) => setFailure(message);
  function set(next: SearchSession): void {
    latest.current = next;
    keepSession(next);
  }
  // The marks on show are logged as a round, since a search with no round is taken out of the log.
  const log = (logged: SearchSession) =>
    void folder.logSearch(logged.id, searchOf(refined(logged))).catch(fail);
  const judge = (files: string[], verdict: Verdict | undefined) =>
    set({ ...latest.current, marks: withVerdict(latest.current.marks, files, verdict) });
  function setAndLog(next: SearchSession): void {
    set(next);
    log(next);
  }

  const { start, past, marks, page } = session;
  const where = listing.where.trim();
  const complete = status?.phase === 'ready' || status?.phase === 'tuning';
  const isFresh = page?.where === where && (page.complete || !complete || hasMarks(marks));
  const isWanted = isStarted(start) && !isFresh;
  useLayoutEffect(() => {
    setFailure(undefined);
    if (!isWanted) return;
    const controller = new AbortController();
    const { signal } = controller;
    const options = { top: pageSize, within: directory, where: where || undefined, dropsVanished: true };
    folder.search(searchOf(session), { ...options, signal }).then(
      (results) => {
        if (signal.aborted) return;
        set({ ...latest.current, page: { files: results.map(({ file }) => file), where, complete } });
        announce(`Round ${past.length + 1}: ${counted(results.length, 'result')}.`);
      },
      (error) => signal.aborted || fail(error),
    );
    return () => controller.abort();
  }, [isWanted, start, past, where, complete]);

  // Pictures may be moved or deleted in the middle of a search.
  const items = useMemo(() => new Set(listing.overall?.files), [listing.overall]);
  const isItem = (file: string) => items.has(file);
  const files = useMemo(() => page?.files.filter(isItem) ?? [], [page, items]);
  const found = useMemo(() => foundIn(session).filter(isItem), [past, marks.right.join('\0'), items]);

  return {
    session,
    files,
    found,
    failure,
    isItem,
    isLoading: listing.loading || (isWanted && !failure),
    begin: (search: Search, id?: string) => set(sessionOf(search, id)),
    /** Changes the examples or terms, and keeps the marks. */
    amend(change: SearchStart) {
      const next = { ...refined(latest.current), start: { ...latest.current.start, ...change } };
      if (isStarted(next.start)) setAndLog(next);
      else set(sessionOf({}));
    },
    mark(file: string, verdict: Verdict | undefined) {
      judge([file], verdict);
      announce(`${file}: ${verdict ?? 'not marked'}.`);
    },
    markRestWrong() {
      const rest = files.filter((file) => !verdictOn(latest.current, file));
      judge(rest, 'wrong');
      announce(`Marked ${counted(rest.length, noun())} as wrong.`);
    },
    retract(file: string) {
      setAndLog(retracted(latest.current, file));
      announce(`${file}: wrong.`);
    },
    refine() {
      if (hasMarks(latest.current.marks)) setAndLog(refined(latest.current));
      else announce('Mark some results first.');
    },
    stepBack() {
      const round = latest.current.past.length;
      if (round > 0) set(steppedBack(latest.current));
      announce(round > 0 ? `Back at round ${round}.` : 'This is the first round.');
    },
    /** Logs the marks on show without refining, since giving the finds a keyword confirms them. */
    logMarks: () => log(latest.current),
  };
}
