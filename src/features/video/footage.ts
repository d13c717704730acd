import { isDeepStrictEqual } from 'node:util';
import type { Tools } from '../extractor';
import { optionsFor, type Stretch } from '../ffmpeg/index';
import { END_OF_INPUT, probeTracks, refuseIfEmpty, type Tracks, tracksIn } from '../ffmpeg/probe';
import { attemptFfmpeg, type Run } from '../ffmpeg/process';
import { openingOutput, readTrack, samplesIn, wholeTrack } from '../sound/compressed';
import type { Recording } from '../sound/excerpts';
import {
  type Clip,
  clipOf,
  framesOutput,
  loadOf,
  RATE,
  readFrames,
  skippingFor,
  spansOf,
  splitFrames,
  type VideoFrame,
} from './frames';

const MOST_MOMENTS = 8;
/** A moment is long enough to show a movement repeat, and only its middle is watched. */
const SHORTEST_MOMENT = 2;
const WATCHED_SECONDS = 4;
/** Past 1080p at 60 frames a second, no more than the shortest moment is watched. */
const HEAVY_LOAD = 5;

/** The most that is watched of any clip, in seconds. */
export const BUDGET = MOST_MOMENTS * WATCHED_SECONDS;
/** Of a frame that is watched: a little more than any kind of features looks at. */
const PIXELS = 224 * 224;

const isWatchedWhole = (tracks: Tracks) =>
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

/** What is watched and heard of a clip. */
export interface Footage {
  clip: Clip;
  /** For each moment. */
  shots: VideoFrame[][];
  recording?: Recording;
}

/** The last short clip's tracks. A folder's clips tend to be made alike. */
let usual: Clip['tracks'] = { seconds: 0, video: 0, sound: 1, pixels: 1280 * 720, rate: 30 };

/**
 * Undefined for a file with no pictures in it. Starting ffmpeg costs about as much as decoding a second of 720p,
 * so the run that tells what tracks a file has also decodes it, on a guess. A wrong guess is cut off at once.
 */
export async function readFootage(path: string, tools: Tools): Promise<Footage | undefined> {
  refuseIfEmpty(path);
  const guess = { path, tracks: usual, tools };
  const first = await readAtOnce(guess);
  if (first.footage) return first.footage;
  const isKnown = first.tracks.video !== undefined && first.tracks.seconds > 0;
  const clip = clipOf(path, isKnown ? first.tracks : await probeTracks(path, tools), tools);
  if (!clip) return undefined;
  if (!isKnown || !isWatchedWhole(clip.tracks) || isReadAlike(clip, guess)) return readApart(clip);
  usual = clip.tracks;
  return (await readAtOnce(clip)).footage ?? readApart(clip);
}

/** In a run for each part, of a clip of any length and in any state. */
export async function readApart(clip: Clip): Promise<Footage> {
  const { path, tracks, tools } = clip;
  const shots = await readFrames(clip, momentsOf(tracks).middles, PIXELS);
  if (tracks.sound === undefined) return { clip, shots };
  // A sound track that cannot be decoded leaves the pictures worth having.
  return { clip, shots, recording: await readTrack(path, tracks, tools).catch(() => undefined) };
}

/** The file's true tracks and, if it is short, is as guessed and has nothing wrong with it, its footage. */
async function readAtOnce(guess: Clip): Promise<{ tracks: Tracks; footage?: Footage }> {
  const fitting = (tracks: Tracks) => {
    const clip = clipOf(guess.path, tracks, guess.tools);
    return clip && isWatchedWhole(tracks) && isReadAlike(clip, guess) ? clip : undefined;
  };
  const isFutile = (log: string) => END_OF_INPUT.test(log) && !fitting(tracksIn(log));
  const { written, log, failed } = await attemptFfmpeg({ ...runFor(guess), isFutile }, guess.tools);
  const tracks = tracksIn(log);
  const clip = fitting(tracks);
  if (!clip || failed || written.some((bytes) => bytes.length === 0)) return { tracks };
  const [pictures, sound] = written;
  const frames = splitFrames(pictures);
  const shots = spansOf(momentsOf(tracks).middles, 0).map(({ first, count }) =>
    frames.slice(first, first + count),
  );
  return {
    tracks,
    footage: { clip, shots, recording: sound && wholeTrack(samplesIn(sound), tracks.seconds) },
  };
}

const isReadAlike = (one: Clip, other: Clip) => isDeepStrictEqual(runFor(one), runFor(other));

function runFor({ path, tracks }: Clip): Run {
  return {
    inputs: [{ path, options: [...skippingFor(tracks), ...optionsFor({ start: 0, seconds: BUDGET + 1 })] }],
    outputs: [
      framesOutput(tracks.video, [{ first: 0, count: BUDGET * RATE }], PIXELS),
      ...(tracks.sound === undefined ? [] : [openingOutput(`0:${tracks.sound}`, BUDGET)]),
    ],
    level: 'info',
  };
}
