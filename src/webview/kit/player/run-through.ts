import type { Excerpt } from '../../../protocol/media';

/** Seconds. An excerpt's length is a whole number of samples, so it never ends exactly where it should. */
const slack = 0.05;
const tickMs = 30;

interface PlaybackRun {
  listen(start: number): Promise<Excerpt | undefined>;
  start: number;
  /** If absent, one excerpt is played. */
  end?: number;
  signal: AbortSignal;
  onTime(at: number): void;
}

/** Plays one excerpt after another, each fetched during the last. Where there is no sound, time just passes. */
export async function runThrough({ listen, start, end, signal, onTime }: PlaybackRun): Promise<void> {
  async function follow(time: () => number, stop: number): Promise<void> {
    while (!signal.aborted && time() < stop) {
      onTime(time());
      await new Promise((resolve) => setTimeout(resolve, tickMs));
    }
  }

  let at = start;
  let excerpt = await listen(start);
  while (excerpt && excerpt.end > at && !signal.aborted) {
    const { url, start: from } = excerpt;
    const stop = Math.min(excerpt.end, end ?? Infinity);
    const next = stop < (end ?? stop) - slack ? listen(stop) : undefined;
    // It is not awaited if the user stops first.
    next?.catch(() => {});
    const audio = new Audio(url);
    await audio.play();
    await follow(() => (audio.paused ? stop : from + audio.currentTime), stop);
    audio.pause();
    at = stop;
    excerpt = signal.aborted ? undefined : await next;
  }
  const began = performance.now();
  await follow(() => at + (performance.now() - began) / 1000, end ?? at);
}
