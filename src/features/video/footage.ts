import { isDeepStrictEqual } from 'node:util';
import type { Tools } from '../extractor';
import { attemptFfmpeg, optionsFor, type Run, type Stretch } from '../ffmpeg/index';
import { END_OF_INPUT, probeTracks, refuseIfEmpty, type Tracks, tracksIn } from '../ffmpeg/probe';
import { openingOutput, readTrack, samplesIn, wholeTrack } from '../sound/compressed';
import type { Recording } from '../sound/excerpts';
import {
  type Clip,
  clipOf,
  decodingCost,
  framesOutput,
  RATE,
  readFrames,
  skippingFor,
  spansOf,
  splitFrames,
  type VideoFrame,
} from './frames';

const MOST_MOMENTS = 8;
/** In seconds. A moment is long enough to show a movement repeat, and only its middle is decoded. */
const SHORTEST_MOMENT = 2;
const SAMPLED_SECONDS = 4;
/** Above 1080p at 60 frames a second, only the length of the shortest moment is decoded of each. */
const HEAVY_LOAD = 5;

/** The most that is decoded of any clip, in seconds. */
export const BUDGET = MOST_MOMENTS * SAMPLED_SECONDS;
/** The pixels of a decoded frame: a little more than any kind of features needs. */
const PIXELS = 224 * 224;

const isDecodedWhole = (tracks: Tracks) =>
  tracks.seconds > 0 && tracks.seconds <= BUDGET && decodingCost(tracks) <= HEAVY_LOAD;

/** A clip's moments, and the stretch of each that is decoded. */
export function momentsOf(tracks: Tracks): { spans: { start: number; end: number }[]; middles: Stretch[] } {
  const { seconds } = tracks;
  const count = Math.min(Math.max(Math.floor(seconds / SHORTEST_MOMENT), 1), MOST_MOMENTS);
  const spans = Array.from({ length: count }, (_, i) => ({
    start: seconds * (i / count),
    end: seconds * ((i + 1) / count),
  }));
  const sampled = Math.min(
    seconds / count,
    decodingCost(tracks) > HEAVY_LOAD ? SHORTEST_MOMENT : SAMPLED_SECONDS,
  );
  const middles = spans.map(({ start, end }) => ({ start: (start + end - sampled) / 2, seconds: sampled }));
  return { spans, middles };
}

/** The frames and the sound that are decoded from a clip. */
export interface Footage {
  clip: Clip;
  /** The frames of each moment. */
  shots: VideoFrame[][];
  recording?: Recording;
}

/** The last short clip's tracks. A folder's clips tend to be made alike. */
let lastTracks: Clip['tracks'] = { seconds: 0, video: 0, sound: 1, pixels: 1280 * 720, rate: 30 };

/**
 * Undefined for a file with no pictures in it. Starting ffmpeg costs about as much as decoding a second of 720p,
 * so the run that tells what tracks a file has also decodes it, on a guess. A wrong guess is cut off at once.
 */
export async function readFootage(path: string, tools: Tools): Promise<Footage | undefined> {
  refuseIfEmpty(path);
  const guess = { path, tracks: lastTracks, tools };
  const first = await readAtOnce(guess);
  if (first.footage) return first.footage;
  const isKnown = first.tracks.video !== undefined && first.tracks.seconds > 0;
  const clip = clipOf(path, isKnown ? first.tracks : await probeTracks(path, tools), tools);
  if (!clip) return undefined;
  if (!isKnown || !isDecodedWhole(clip.tracks) || isReadAlike(clip, guess)) return readApart(clip);
  lastTracks = clip.tracks;
  return (await readAtOnce(clip)).footage ?? readApart(clip);
}

/** Reads frames and sound in separate runs of ffmpeg, which works for long and damaged clips too. */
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
    return clip && isDecodedWhole(tracks) && isReadAlike(clip, guess) ? clip : undefined;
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
