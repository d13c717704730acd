import type { Tools } from '../extractor';
import { measureStream } from '../ffmpeg-probe';
import { describePicture } from '../index';
import type { Description, Percept } from '../kinds';
import { describeSoundTrack } from '../sound/index';
import { type Clip, type Frame, loadOf, pictureOf, readFrames } from './frames';
import { motionVector } from './motion';

const MOST_MOMENTS = 8;
/** A moment is long enough to show a movement repeat, and only its middle is watched. */
const SHORTEST_MOMENT = 2;
const WATCHED_SECONDS = 4;
/** Past 1080p at 60 frames a second, no more than the shortest moment is watched. */
const HEAVY_LOAD = 5;
/** Where in what is watched the key frames are. */
const KEY_FRAMES = [0.25, 0.75];
/** A little more than any kind of features looks at. */
const PIXELS = 224 * 224;

export async function describeClip(clip: Clip): Promise<Description> {
  const { path, tracks, tools } = clip;
  const description = await describeMoments(clip);
  const last = description.moments?.at(-1);
  if (last?.motion || last?.sound) return description;
  // A download or a recording that broke off is shorter than its header says.
  const seconds = await measureStream(path, tracks.video, tools);
  return seconds > 0 && seconds < tracks.seconds
    ? describeMoments({ ...clip, tracks: { ...tracks, seconds } })
    : description;
}

async function describeMoments(clip: Clip): Promise<Description> {
  const { path, tracks, tools } = clip;
  const { seconds } = tracks;
  const count = Math.min(Math.max(Math.floor(seconds / SHORTEST_MOMENT), 1), MOST_MOMENTS);
  const spans = Array.from({ length: count }, (_, i) => ({
    start: seconds * (i / count),
    end: seconds * ((i + 1) / count),
  }));
  const watched = Math.min(seconds / count, loadOf(tracks) > HEAVY_LOAD ? SHORTEST_MOMENT : WATCHED_SECONDS);
  const middles = spans.map(({ start, end }) => ({ start: (start + end - watched) / 2, seconds: watched }));
  const shots = await readFrames(clip, middles, PIXELS);
  // A sound track that cannot be decoded leaves the pictures worth having.
  const heard = await describeSoundTrack(path, tracks, spans, tools).catch(() => undefined);

  const seen: Percept[] = [];
  for (const frames of shots) seen.push(frames.length > 0 ? await describeShot(frames, tools) : {});
  const frames = shots.flat();
  return {
    ...(tools.features === 'paper' && (await describeFrame(frames[frames.length >> 1], tools))),
    ...present({
      picture: meanOf(seen.map(({ picture }) => picture)),
      motion: meanOf(seen.map(({ motion }) => motion)),
      sound: heard?.sound,
    }),
    seconds,
    moments: spans.map((span, i) => ({ ...span, ...present({ ...seen[i], sound: heard?.stretches[i] }) })),
  };
}

async function describeShot(frames: Frame[], tools: Tools): Promise<Percept> {
  const pictures: Percept['picture'][] = [];
  for (const share of tools.features === 'paper' ? [] : KEY_FRAMES) {
    pictures.push((await describeFrame(frames[Math.floor(share * frames.length)], tools)).picture);
  }
  return { picture: meanOf(pictures), motion: motionVector(frames) };
}

async function describeFrame(frame: Frame, { features, modelPath }: Tools): Promise<Description> {
  return describePicture(await pictureOf(frame).png({ compressionLevel: 0 }).toBuffer(), features, modelPath);
}

function meanOf(vectors: (Float32Array | undefined)[]): Float32Array | undefined {
  const known = vectors.filter((vector) => vector !== undefined);
  return known[0]?.map((_, i) => known.reduce((sum, vector) => sum + vector[i], 0) / known.length);
}

const present = (percept: Percept): Percept =>
  Object.fromEntries(Object.entries(percept).filter(([, vector]) => vector));
