/** Whole captions for many items. The editor and the command line run this beside their engine. */

import type { EditRequest } from '../protocol/editing';
import type { Engine } from '../protocol/engine';
import type { BatchDescription, BatchWishes } from '../protocol/sentences';
import { counted } from '../protocol/wording';

/** Ollama and llama.cpp work on up to four requests at once, and queue any others. */
const IN_FLIGHT = 4;
/** So many failures with no success between are not the pictures' fault. */
const MOST_FAILURES = 5;

export interface CaptionBatchOptions extends Omit<BatchWishes, 'save'> {
  /** Also works out the edits. Only the `named` items may have a caption already. */
  save?: { minConfidence?: number; named: ReadonlySet<string>; replaces?: boolean };
  signal?: AbortSignal;
}

export interface BatchStep extends BatchDescription {
  /** How many items have had their turn, this one included. */
  done: number;
  /** Absent until an answer has been timed. */
  secondsLeft?: number;
}

/**
 * Describes items in order. It throws when it is aborted, or when no other item could be described either. What was
 * finished by then is in the cache, so the same call goes on from there.
 */
export async function* describeAll(
  engine: Engine,
  files: string[],
  { save, signal, ...wishes }: CaptionBatchOptions,
): AsyncGenerator<BatchStep> {
  const leaving = new AbortController();
  const either = signal ? AbortSignal.any([signal, leaving.signal]) : leaving.signal;
  const underWay: Promise<BatchDescription>[] = [];
  const clock = new BatchClock();
  // The first request goes alone, so that a server that is of no use is asked only once.
  let room = 1;
  let failures = 0;
  try {
    for (let done = 1; done <= files.length; done++) {
      for (const file of files.slice(done - 1 + underWay.length, done - 1 + room)) {
        const saving = save && {
          minConfidence: save.minConfidence,
          isNamed: save.named.has(file),
          replaces: save.replaces,
        };
        const call = engine.describeInBatch(file, { ...wishes, save: saving, signal: either });
        // Its failure is met when its turn comes.
        call.catch(() => {});
        underWay.push(call);
      }
      const description = await (underWay.shift() as Promise<BatchDescription>);
      const { failure, isUnreadable, isCached, isByServer } = description;
      if (isByServer && !isCached) room = IN_FLIGHT;
      if (!isUnreadable) failures = failure ? failures + 1 : 0;
      if (failures >= MOST_FAILURES) throw new Error(`${failure} ${failures} items in a row have failed.`);
      clock.tick(!isCached && !isUnreadable);
      yield { ...description, done, secondsLeft: clock.secondsFor(files.length - done) };
    }
  } finally {
    leaving.abort();
  }
}

/** What saves the steps' captions: one batch, whose items are then unreviewed. */
export function batchOf(steps: BatchStep[]): Pick<EditRequest, 'edits' | 'suggested' | 'title'> {
  const edits = steps.flatMap(({ edit }) => edit ?? []);
  return { edits, suggested: true, title: `Write ${counted(edits.length, 'caption')}` };
}

/** Times the answers that took work. The first also loads the model, so the clock starts after it. */
class BatchClock {
  private started?: number;
  private timed = 0;

  tick(tookWork: boolean): void {
    if (!tookWork) return;
    if (this.started === undefined) this.started = performance.now();
    else this.timed++;
  }

  secondsFor(items: number): number | undefined {
    if (this.started === undefined || this.timed === 0) return undefined;
    return (items * (performance.now() - this.started)) / this.timed / 1000;
  }
}

/** "12/200, about 9 minutes left". */
export function describeProgress({ done, secondsLeft }: BatchStep, total: number): string {
  if (secondsLeft === undefined || done === total) return `${done}/${total}`;
  const minutes = Math.round(secondsLeft / 60);
  const span = minutes < 120 ? counted(minutes, 'minute') : counted(Math.round(minutes / 60), 'hour');
  return `${done}/${total}, ${minutes === 0 ? 'under a minute' : `about ${span}`} left`;
}
