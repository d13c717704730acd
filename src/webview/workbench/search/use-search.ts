/** The state of a search as the user refines it, round by round. */

import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Search, SearchRound } from '../../../protocol/search';
import { counted } from '../../../protocol/wording';
import { announce } from '../../kit/announcer';
import { useAnswer } from '../../kit/hooks';
import { useKept } from '../../kit/host';
import { noun } from '../../kit/media';
import type { ViewProps } from '../views';
import { coverageOf } from './coverage';
import { useTextTrial } from './use-text-trial';

export type Verdict = keyof SearchRound;
type SearchStart = Omit<Search, 'rounds'>;

/** One round's results. They are kept, so that no picture moves while the user is judging it. */
export interface ResultPage {
  files: string[];
  where: string;
  /** Whether every picture had been read. */
  complete: boolean;
  /** How many items could be searched by meaning. */
  understood?: number;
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

export const isStarted = ({ text, like = [], region, terms = [] }: SearchStart) =>
  Boolean(text) || like.length + terms.length > 0 || region !== undefined;

function sessionOf(search: Search, id: string = crypto.randomUUID()): SearchSession {
  const { text, like, unlike, region, terms, rounds = [] } = search;
  const past = rounds.map((marks) => ({ marks }));
  return { id, start: { text, like, unlike, region, terms }, past, marks: noMarks };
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

/** Newer results, among which each item that has been marked keeps its place. */
function aroundMarked(results: string[], session: SearchSession): string[] {
  const others = results.filter((file) => !verdictOn(session, file));
  const shown = session.page?.files ?? [];
  const kept = shown.flatMap((file) => (verdictOn(session, file) ? file : (others.shift() ?? [])));
  return [...kept, ...others].slice(0, pageSize);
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
  const { value: hasNewTerm } = useAnswer(
    async () => (await folder.lookUp(start.terms ?? [])).some(({ count }) => count === 0),
    [folder, start.terms],
  );
  const usesText = Boolean(start.text || hasNewTerm);
  const { understood, isPartial } = coverageOf(status);
  const gained = usesText && page ? understood - (page.understood ?? 0) : 0;
  // Results that move at every step of indexing could not be looked at, so they wait for twice as many items.
  const isOutdated =
    (complete && !page?.complete) || (gained > 0 && (!isPartial || gained >= understood / 2));
  const [refreshed, refresh] = useState<ResultPage>();
  const isFresh = page?.where === where && page !== refreshed && (!isOutdated || hasMarks(marks));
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
        const best = results.map(({ file }) => file);
        const files = page?.where === where ? aroundMarked(best, latest.current) : best;
        set({ ...latest.current, page: { files, where, complete, understood } });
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

  /** Changes what the search starts from, and keeps the marks. */
  function amend(change: SearchStart): void {
    const next = { ...refined(latest.current), start: { ...latest.current.start, ...change } };
    if (isStarted(next.start)) setAndLog(next);
    else set(sessionOf({}));
  }

  const trial = useTextTrial(folder, [session.id]);
  /**
   * Other words are another search, or its finds would get the keyword meant for the next. The marks so far go to the
   * log. The words are tried first, so that ones that are refused leave all as it was.
   */
  async function setText(typed: string): Promise<void> {
    const text = typed.trim() || undefined;
    setFailure(undefined);
    const isDropped = !text && isStarted({ ...start, text });
    if (!isDropped && !(await trial.begin(typed).catch(fail))) return;
    if (text === start.text) return refresh(page);
    if (!text || !latest.current.start.text) return amend({ text });
    log(latest.current);
    set(sessionOf({ ...latest.current.start, text }));
  }

  return {
    session,
    files,
    found,
    failure,
    isItem,
    usesText,
    isTrying: trial.isUnderWay,
    isLoading: listing.loading || trial.isUnderWay || (isWanted && !failure),
    /** Set while more items could be searched than the page was. */
    refresh: gained > 0 && !isWanted ? () => refresh(page) : undefined,
    begin: (search: Search, id?: string) => set(sessionOf(search, id)),
    amend,
    setText,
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
