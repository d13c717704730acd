import sharp, { type Sharp } from 'sharp';
import type { Size } from '../decode/index';
import type { Tools } from '../extractor';
import type { Output } from '../ffmpeg/index';
import { runFfmpeg, type Stretch } from '../ffmpeg/index';
import { probeTracks, type Tracks } from '../ffmpeg/probe';
import { NoFfmpeg } from '../kinds';

/** Frames a second that every clip is read at, whatever its own rate. */
export const RATE = 12;
/** A seek decodes from the last key frame, so a gap of fewer seconds of 720p is quicker read through. */
const SEEK_SECONDS = 6;
/** From this many pixels, decoding is most of the work. */
const LARGE = 640 * 480;
const PPM_HEADER = /^P6\n(\d+) (\d+)\n255\n/;
const PPM_HEADER_BYTES = 32;

/** Upright, with square pixels. */
export interface VideoFrame extends Size {
  rgb: Buffer;
}

export interface Clip {
  path: string;
  tracks: Tracks & { video: number };
  tools: Tools;
}

/** Undefined for a file with no pictures in it. */
export const clipOf = (path: string, { video, ...tracks }: Tracks, tools: Tools): Clip | undefined =>
  video === undefined ? undefined : { path, tracks: { ...tracks, video }, tools };

export const openClip = async (path: string, tools: Tools) =>
  clipOf(path, await probeTracks(path, tools), tools);

/** How many times more there is to decode than in 720p at 30 frames a second, and at least 1. */
export const decodingCost = ({ pixels, rate }: Tracks): number =>
  Math.max((pixels * rate) / (1280 * 720 * 30), 1);

export const pictureOf = ({ rgb, width, height }: VideoFrame): Sharp =>
  sharp(rgb, { raw: { width, height, channels: 3 } });

/**
 * The frames of each stretch, of at most `pixels` pixels. Stretches are in order and apart. Those past the end
 * of the track get none, but the first always gets some: the clip's opening, if need be.
 */
export async function readFrames(clip: Clip, stretches: Stretch[], pixels: number): Promise<VideoFrame[][]> {
  const read: VideoFrame[][] = [];
  for (const pass of passesOver(stretches, SEEK_SECONDS / decodingCost(clip.tracks))) {
    const frames = await readPass(clip, pass, pixels).catch((error) => {
      if (error instanceof NoFfmpeg) throw error;
      return [];
    });
    read.push(...frames);
    if (!frames.at(-1)?.length) break;
  }
  if (!read[0]?.length) [read[0]] = await readPass(clip, [{ ...stretches[0], start: 0 }], pixels);
  if (read[0].length === 0) throw new Error('The clip has no frame that can be decoded');
  return stretches.map((_, i) => read[i] ?? []);
}

function passesOver(stretches: Stretch[], longestGap: number): Stretch[][] {
  const passes: Stretch[][] = [];
  let end = Number.NEGATIVE_INFINITY;
  for (const stretch of stretches) {
    if (stretch.start - end > longestGap) passes.push([]);
    passes[passes.length - 1].push(stretch);
    end = stretch.start + stretch.seconds;
  }
  return passes;
}

async function readPass(
  { path, tracks, tools }: Clip,
  pass: Stretch[],
  pixels: number,
): Promise<VideoFrame[][]> {
  const from = pass[0].start > SEEK_SECONDS / decodingCost(tracks) ? pass[0].start : 0;
  const spans = spansOf(pass, from);
  const { options, maxBytes } = framesOutput(tracks.video, spans, pixels);
  // A screen recording can hold one frame for minutes, and an accurate seek would drop it.
  const seek = from > 0 ? ['-noaccurate_seek', '-ss', from.toFixed(3)] : [];
  const input = [...seek, ...skippingFor(tracks)];
  const frames = splitFrames(await runFfmpeg(path, tools, { input, output: options, maxBytes }));
  return spans.map(({ count }) => frames.splice(0, count));
}

interface FrameRange {
  first: number;
  count: number;
}

/** Where the stretches are among the frames that are read from a time on. */
export function spansOf(stretches: Stretch[], from: number): FrameRange[] {
  let next = 0;
  return stretches.map(({ start, seconds }) => {
    const first = Math.max(next, Math.floor((start - from) * RATE));
    const count = Math.max(1, Math.floor(seconds * RATE));
    next = first + count;
    return { first, count };
  });
}

/** About half the frames are needed by no other, and there are more than enough without them. */
export const skippingFor = ({ pixels, rate }: Tracks): string[] =>
  pixels > LARGE && Math.round(rate) >= 2 * RATE ? ['-skip_frame:v', 'noref'] : [];

/** Some of a stream's frames, of at most `pixels` pixels, as `splitFrames` reads them. */
export function framesOutput(stream: number, spans: FrameRange[], pixels: number): Output {
  const total = spans.reduce((sum, { count }) => sum + count, 0);
  const shrink = `min(1,sqrt(${pixels}/(iw*sar*ih)))`;
  const filters = [
    `fps=${RATE}:start_time=0:eof_action=pass`,
    `select='${spans.map(({ first, count }) => `between(n,${first},${first + count - 1})`).join('+')}'`,
    `setpts=N/${RATE}/TB`,
    `scale=w='max(1,iw*sar*${shrink})':h='max(1,ih*${shrink})':flags=area`,
  ];
  return {
    options: [
      ...['-map', `0:${stream}`, '-vf', filters.join(), '-frames:v', String(total)],
      ...['-pix_fmt', 'rgb24', '-c:v', 'ppm', '-f', 'image2pipe'],
    ],
    maxBytes: total * (3 * pixels + PPM_HEADER_BYTES),
  };
}

export function splitFrames(bytes: Buffer): VideoFrame[] {
  const frames: VideoFrame[] = [];
  for (let at = 0; ; ) {
    const header = PPM_HEADER.exec(bytes.toString('latin1', at, at + PPM_HEADER_BYTES));
    if (!header) return frames;
    const [width, height] = [Number(header[1]), Number(header[2])];
    const start = at + header[0].length;
    at = start + 3 * width * height;
    if (at <= bytes.length) frames.push({ width, height, rgb: bytes.subarray(start, at) });
  }
}
