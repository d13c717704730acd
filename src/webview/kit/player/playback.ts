/** A page plays one sound or clip at a time, and only while something shows it. */

import { useLayoutEffect } from 'preact/hooks';
import type { Moment } from '../../../protocol/media';
import { useRedraw } from '../hooks';
import type { PageFolder } from '../host';
import { isPlayable } from '../media';
import { runThrough } from './run-through';

interface Playback {
  file: string;
  /** Seconds. */
  at: number;
  playing: boolean;
  length?: number;
  error?: string;
}

let now: Playback | undefined;
let running: AbortController | undefined;
const watchers = new Set<{ file: string; redraw(): void }>();

function publish(next: Playback | undefined): void {
  const concerned = [now?.file, next?.file];
  now = next;
  for (const { file, redraw } of watchers) if (concerned.includes(file)) redraw();
}

function rest(playback: Playback | undefined): void {
  running?.abort();
  publish(playback && { ...playback, playing: false });
}

/** From `start` to the end, or else to `end`. The playhead then goes back to where it can be played again. */
async function play(folder: PageFolder, file: string, { start = 0, end }: Partial<Moment>): Promise<void> {
  running?.abort();
  running = new AbortController();
  const { signal } = running;
  publish({ file, at: start, playing: true });
  try {
    // An item in a folder that is only learned from has no regions.
    const length = (await folder.regions(file).catch(() => [])).at(-1)?.moment?.end;
    await runThrough({
      listen: (from) => folder.listen(file, from),
      start,
      end: end ?? length,
      signal,
      onTime: (at) => publish({ file, at, playing: true, length }),
    });
    if (!signal.aborted) rest({ file, at: end === undefined ? 0 : start, playing: false });
  } catch (error) {
    if (!signal.aborted) rest({ file, at: start, playing: false, error: (error as Error).message });
  }
}

/** Pauses, or else plays a moment or goes on from the playhead. Does nothing to a picture or a document. */
export function togglePlay(folder: PageFolder, file: string, moment?: Moment): void {
  const own = now?.file === file ? now : undefined;
  if (own?.playing) rest(own);
  else if (isPlayable(file)) void play(folder, file, moment ?? { start: own?.at });
}

/** Plays the moment behind a term, or the whole if no one moment stands out. */
export async function playTerm(folder: PageFolder, file: string, term: string): Promise<void> {
  const region = await folder.regionFor(file, term).catch(() => undefined);
  if (isShown(file)) await play(folder, file, region?.moment ?? {});
}

export function seek(folder: PageFolder, file: string, at: number): void {
  if (now?.file === file && now.playing) void play(folder, file, { start: at });
  else rest({ file, at, playing: false });
}

const isShown = (file: string) => [...watchers].some((watcher) => watcher.file === file);

export function usePlayback(file: string): Playback {
  const redraw = useRedraw();
  useLayoutEffect(() => {
    const watcher = { file, redraw };
    watchers.add(watcher);
    return () => {
      watchers.delete(watcher);
      if (now?.file === file && !isShown(file)) rest(undefined);
    };
  }, [file]);
  return now?.file === file ? now : { file, at: 0, playing: false };
}
