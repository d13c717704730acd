import type { Stretch } from '../ffmpeg/index';
import type { Tracks } from '../ffmpeg/probe';
import { loadOf } from './frames';

const MOST_MOMENTS = 8;
/** A moment is long enough to show a movement repeat, and only its middle is watched. */
const SHORTEST_MOMENT = 2;
const WATCHED_SECONDS = 4;
/** Past 1080p at 60 frames a second, no more than the shortest moment is watched. */
const HEAVY_LOAD = 5;

/** The most that is watched of any clip, in seconds. */
export const BUDGET = MOST_MOMENTS * WATCHED_SECONDS;
/** Of a frame that is watched: a little more than any kind of features looks at. */
export const PIXELS = 224 * 224;

export const isWatchedWhole = (tracks: Tracks) =>
  tracks.seconds > 0 && tracks.seconds <= BUDGET && loadOf(tracks) <= HEAVY_LOAD;

/** A clip's moments, and what is watched of each. */
export function momentsOf(tracks: Tracks): { spans: { start: number; end: number }[]; middles: Stretch[] } {
  const { seconds } = tracks;
  const count = Math.min(Math.max(Math.floor(seconds / SHORTEST_MOMENT), 1), MOST_MOMENTS);
  const spans = Array.from({ length: count }, (_, i) => ({
    start: seconds * (i / count),
    end: seconds * ((i + 1) / count),
  }));
  const watched = Math.min(seconds / count, loadOf(tracks) > HEAVY_LOAD ? SHORTEST_MOMENT : WATCHED_SECONDS);
  const middles = spans.map(({ start, end }) => ({ start: (start + end - watched) / 2, seconds: watched }));
  return { spans, middles };
}
