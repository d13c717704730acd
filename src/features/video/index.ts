import { LRUCache } from 'lru-cache';
import type { Extractor } from '../extractor';
import { probeTracks, versionOf } from '../ffmpeg/probe';
import { soundExtractor } from '../sound/index';
import { describeClip } from './describe';
import { readFootage } from './footage';
import { type Clip, openClip, RATE, readFrames, type VideoFrame } from './frames';
import { drawFrame, drawStrip, STRIP_FRAMES } from './thumbnail';

/** A clip that is playing is decoded in chunks of at most this many seconds and bytes. */
const CHUNK_SECONDS = 3;
const CHUNK_BYTES = 2 ** 26;
/** In seconds. Frames further apart than this are quicker read one by one. */
const LONGEST_STEP = 2;

/** The cache has room for the chunk that is playing and the next. */
const chunks = new LRUCache<string, Promise<VideoFrame[]>>({ maxSize: 2 * CHUNK_BYTES });
const lastAsked = new LRUCache<string, number>({ max: 16 });

/** The frame at a time. When requests follow each other closely, the next chunk is decoded ahead. */
async function frameAt(clip: Clip, at: number, pixels: number): Promise<VideoFrame> {
  const view = `${pixels} ${versionOf(clip.path)}`;
  const step = at - (lastAsked.get(view) ?? at);
  lastAsked.set(view, at);
  const read = async (start: number, seconds: number) =>
    (await readFrames(clip, [{ start, seconds }], pixels))[0];

  const bytesPerSecond = 3 * RATE * Math.min(pixels, clip.tracks.pixels || pixels);
  const seconds = Math.min(CHUNK_SECONDS, Math.floor(CHUNK_BYTES / bytesPerSecond));
  const index = Math.floor(at / seconds);
  const isPlaying = chunks.has(`${index} ${view}`) || (step > 0 && step < LONGEST_STEP);
  if (!isPlaying || seconds === 0) return (await read(at, 0))[0];

  const chunk = (number: number) => {
    const key = `${number} ${view}`;
    const frames = chunks.get(key) ?? read(number * seconds, seconds);
    chunks.set(key, frames, { size: seconds * bytesPerSecond });
    frames.catch(() => chunks.delete(key));
    return frames;
  };
  const frames = await chunk(index);
  if ((index + 1) * seconds < clip.tracks.seconds) void chunk(index + 1);
  return frames[Math.min(Math.floor((at - index * seconds) * RATE), frames.length - 1)];
}

/** The last frame begins before the clip ends, and the sound often runs on a little. */
const END_SECONDS = 0.2;

/** A file with no pictures in it is a sound, whatever its name. */
export const clipExtractor = {
  async describe(path, tools) {
    const footage = await readFootage(path, tools);
    return footage ? describeClip(footage) : soundExtractor.describe(path, tools);
  },

  async thumbnail(path, size, tools) {
    const clip = await openClip(path, tools);
    if (!clip) return soundExtractor.thumbnail(path, size, tools);
    const instants = Array.from({ length: STRIP_FRAMES }, (_, i) => ({
      start: (clip.tracks.seconds * (i + 0.5)) / STRIP_FRAMES,
      seconds: 0,
    }));
    return drawStrip((await readFrames(clip, instants, size * size)).flat(), size);
  },

  async frame(path, at, size, tools) {
    const clip = await openClip(path, tools);
    if (!clip) return soundExtractor.thumbnail(path, size, tools);
    const start = Math.max(Math.min(at, clip.tracks.seconds - END_SECONDS), 0);
    return drawFrame(await frameAt(clip, start, size * size), size);
  },

  async listen(path, start, seconds, tools) {
    const { sound } = await probeTracks(path, tools);
    return sound === undefined ? undefined : soundExtractor.listen(path, start, seconds, tools);
  },
} satisfies Extractor;
