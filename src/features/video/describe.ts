import type { Tools } from '../extractor';
import { measureStream } from '../ffmpeg/probe';
import type { Features, FeatureVectors } from '../kinds';
import { describePicture } from '../picture/index';
import { describeSoundTrack } from '../sound/index';
import { type Footage, momentsOf, readApart } from './footage';
import { pictureOf, type VideoFrame } from './frames';
import { motionVector } from './motion';

/** Where in what is watched the key frames are. */
const KEY_FRAMES = [0.25, 0.75];

export async function describeClip(footage: Footage): Promise<Features> {
  const { path, tracks, tools } = footage.clip;
  const description = await describeMoments(footage);
  const last = description.moments?.at(-1);
  if (last?.motion || last?.sound) return description;
  // A download or a recording that broke off is shorter than its header says.
  const seconds = await measureStream(path, tracks.video, tools);
  return seconds > 0 && seconds < tracks.seconds
    ? describeMoments(await readApart({ path, tracks: { ...tracks, seconds }, tools }))
    : description;
}

async function describeMoments({ clip: { tracks, tools }, shots, recording }: Footage): Promise<Features> {
  const { spans } = momentsOf(tracks);
  const heard = recording && describeSoundTrack(recording, spans);

  const seen: FeatureVectors[] = [];
  for (const frames of shots) seen.push(frames.length > 0 ? await describeShot(frames, tools) : {});
  const frames = shots.flat();
  return {
    ...(tools.regional && (await describeFrame(frames[frames.length >> 1], tools))),
    ...present({
      picture: meanOf(seen.map(({ picture }) => picture)),
      motion: meanOf(seen.map(({ motion }) => motion)),
      sound: heard?.sound,
    }),
    seconds: tracks.seconds,
    moments: spans.map((span, i) => ({ ...span, ...present({ ...seen[i], sound: heard?.stretches[i] }) })),
  };
}

async function describeShot(frames: VideoFrame[], tools: Tools): Promise<FeatureVectors> {
  const pictures: FeatureVectors['picture'][] = [];
  for (const share of tools.regional ? [] : KEY_FRAMES) {
    pictures.push((await describeFrame(frames[Math.floor(share * frames.length)], tools)).picture);
  }
  return { picture: meanOf(pictures), motion: motionVector(frames) };
}

async function describeFrame(frame: VideoFrame, tools: Tools): Promise<Features> {
  return describePicture(await pictureOf(frame).png({ compressionLevel: 0 }).toBuffer(), tools);
}

function meanOf(vectors: (Float32Array | undefined)[]): Float32Array | undefined {
  const known = vectors.filter((vector) => vector !== undefined);
  return known[0]?.map((_, i) => known.reduce((sum, vector) => sum + vector[i], 0) / known.length);
}

const present = (percept: FeatureVectors): FeatureVectors =>
  Object.fromEntries(Object.entries(percept).filter(([, vector]) => vector));
