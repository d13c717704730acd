/** The hooks that every page uses: the engine's answers, the viewport, redrawing and keys. */

import { useLayoutEffect, useReducer, useRef, useState } from 'preact/hooks';
import { keepingPlaces } from '../../protocol/page';

/** Passing the signal on to the engine spares it a question that nobody waits for any more. */
type Question<T> = (signal: AbortSignal) => Promise<T>;

export interface Answer<T> {
  value?: T;
  error?: string;
}

/**
 * Asks again whenever `subject` or `version` changes, and keeps the last answer until the next, so that
 * nothing flickers. Questions about an earlier subject are aborted. So are those about earlier versions, but for
 * the oldest: otherwise a stream of changes, as in indexing, would let no answer through.
 */
export function useAnswer<T>(ask: Question<T>, subject: unknown[], version: unknown[] = []): Answer<T> {
  const [answer, setAnswer] = useState<Answer<T>>({});
  /** The questions under way, oldest first. */
  const open = useRef<AbortController[]>([]).current;

  useLayoutEffect(() => () => abortAll(open.splice(0)), subject);

  useLayoutEffect(() => {
    abortAll(open.splice(1));
    const question = new AbortController();
    open.push(question);
    const settle = (reply: Answer<T>) => {
      if (question.signal.aborted) return;
      abortAll(open.splice(0, open.indexOf(question)));
      open.shift();
      setAnswer(reply);
    };
    ask(question.signal).then(
      (value) => settle({ value }),
      (error: Error) => settle({ error: error.message }),
    );
  }, [...subject, ...version]);

  return answer;
}

function abortAll(questions: AbortController[]): void {
  for (const question of questions) question.abort();
}

/**
 * `useAnswer` for a costly question. However fast `revision` changes, it is asked again only once it has been
 * answered and as long again has passed, so it never takes more than half of the engine's time.
 */
export function usePacedAnswer<T>(ask: Question<T>, subject: unknown[], revision: unknown): Answer<T> {
  const [paced, setPaced] = useState(revision);
  const pace = useRef({ busy: 0, latest: revision }).current;
  pace.latest = revision;
  const catchUp = () => {
    if (pace.busy === 0) setPaced(pace.latest);
  };
  useLayoutEffect(catchUp, [revision]);

  function askInPace(signal: AbortSignal): Promise<T> {
    const start = performance.now();
    pace.busy++;
    return ask(signal).finally(() =>
      setTimeout(() => {
        pace.busy--;
        catchUp();
      }, performance.now() - start),
    );
  }
  return useAnswer(askInPace, subject, [paced]);
}

/** Rows that stay in their places while the pointer is on the element with `hovering`, until `subject` changes. */
export function useSteadyRows<Row extends { term: string }>(fresh: Row[], subject: string) {
  const [isUnderPointer, setUnderPointer] = useState(false);
  const shown = useRef({ subject, rows: fresh });
  const held = isUnderPointer && shown.current.subject === subject ? shown.current.rows : [];
  shown.current = { subject, rows: keepingPlaces(held, fresh).slice(0, fresh.length) };
  return {
    rows: shown.current.rows,
    hovering: { onPointerEnter: () => setUnderPointer(true), onPointerLeave: () => setUnderPointer(false) },
  };
}

/** The size and scroll position of the element that `ref` is given to. */
export function useViewport() {
  const ref = useRef<HTMLDivElement>(null);
  const [viewport, setViewport] = useState({ width: 0, height: 0, scrollTop: 0 });
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const measure = () => {
      const { clientWidth: width, clientHeight: height, scrollTop } = element;
      // A tab behind another has no size, and must be as it was when it comes back.
      if (width > 0) setViewport({ width, height, scrollTop });
    };
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener('scroll', measure, { passive: true });
    return () => observer.disconnect();
  }, []);
  return { ref, ...viewport };
}

/** A function that draws the component again, for state that lives outside it. */
export function useRedraw(): () => void {
  return useReducer<number, void>((count) => count + 1, 0)[1];
}

/** Hears every key on the page, after the element that has the keyboard. */
export function usePageKeys(onKeyDown: (event: KeyboardEvent) => void): void {
  useLayoutEffect(() => {
    document.addEventListener('keydown', onKeyDown);
    return () => document.removeEventListener('keydown', onKeyDown);
  });
}
