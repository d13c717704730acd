import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Answer, type Question, useAnswer } from './use-answer';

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
