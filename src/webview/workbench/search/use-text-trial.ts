import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { PageFolder } from '../../kit/host';

/**
 * Tries a text on the engine before a view gives up anything for it. The engine keeps its last text's scores, so the
 * search that follows costs little. A trial is cancelled by the next one, and by a change of `subject`.
 */
export function useTextTrial(folder: PageFolder, subject: unknown[]) {
  const latest = useRef<AbortController>(undefined);
  const [isUnderWay, setUnderWay] = useState(false);
  useLayoutEffect(() => () => latest.current?.abort(), subject);

  /** Resolves to whether the text is still wanted, and rejects if it is refused. */
  async function begin(text: string): Promise<boolean> {
    latest.current?.abort();
    const trial = new AbortController();
    latest.current = trial;
    setUnderWay(true);
    try {
      await folder.search({ text }, { top: 1, signal: trial.signal });
    } catch (error) {
      if (!trial.signal.aborted) throw error;
    } finally {
      if (latest.current === trial) setUnderWay(false);
    }
    return !trial.signal.aborted;
  }
  return { begin, isUnderWay };
}
