import { useLayoutEffect, useRef, useState } from 'preact/hooks';

export interface Answer<T> {
  value?: T;
  error?: string;
}

/**
 * Asks again whenever `subject` or `version` changes, and keeps the last answer until the next, so that
 * nothing flickers. A reply about an earlier subject is dropped. One about an earlier version is shown
 * unless a later one already is: otherwise a stream of changes, as in indexing, would let none through.
 */
export function useAnswer<T>(ask: () => Promise<T>, subject: unknown[], version: unknown[] = []): Answer<T> {
  const [answer, setAnswer] = useState<Answer<T>>({});
  const turns = useRef({ asked: 0, outdated: 0 }).current;

  useLayoutEffect(() => {
    turns.outdated = turns.asked;
  }, subject);

  useLayoutEffect(() => {
    const turn = ++turns.asked;
    const settle = (reply: Answer<T>) => {
      if (turn <= turns.outdated) return;
      turns.outdated = turn;
      setAnswer(reply);
    };
    ask().then(
      (value) => settle({ value }),
      (error: Error) => settle({ error: error.message }),
    );
  }, [...subject, ...version]);

  return answer;
}
