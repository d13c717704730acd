import { LRUCache } from 'lru-cache';
import { versionOf } from '../ffmpeg/probe';
import { type Clip, RATE, readFrames, type VideoFrame } from './frames';

/** A reel is what is decoded at a time of a clip that is playing, or of a strip of its frames. */
const REEL_SECONDS = 3;
const REEL_BYTES = 2 ** 26;
/** In seconds. Frames further apart than this are quicker read one by one. */
const LONGEST_STEP = 2;

/** There is room for the reel that is playing and the next. */
const reels = new LRUCache<string, Promise<VideoFrame[]>>({ maxSize: 2 * REEL_BYTES });
const lastAsked = new LRUCache<string, number>({ max: 16 });

/** The frame at a time. Once times follow closely on each other, frames are decoded ahead, a reel at a time. */
export async function frameAt(clip: Clip, at: number, pixels: number): Promise<VideoFrame> {
  const view = `${pixels} ${versionOf(clip.path)}`;
  const step = at - (lastAsked.get(view) ?? at);
  lastAsked.set(view, at);
  const read = async (start: number, seconds: number) =>
    (await readFrames(clip, [{ start, seconds }], pixels))[0];

  const bytesPerSecond = 3 * RATE * Math.min(pixels, clip.tracks.pixels || pixels);
  const seconds = Math.min(REEL_SECONDS, Math.floor(REEL_BYTES / bytesPerSecond));
  const index = Math.floor(at / seconds);
  const isPlaying = reels.has(`${index} ${view}`) || (step > 0 && step < LONGEST_STEP);
  if (!isPlaying || seconds === 0) return (await read(at, 0))[0];

  const reel = (number: number) => {
    const key = `${number} ${view}`;
    const frames = reels.get(key) ?? read(number * seconds, seconds);
    reels.set(key, frames, { size: seconds * bytesPerSecond });
    frames.catch(() => reels.delete(key));
    return frames;
  };
  const frames = await reel(index);
  if ((index + 1) * seconds < clip.tracks.seconds) void reel(index + 1);
  return frames[Math.min(Math.floor((at - index * seconds) * RATE), frames.length - 1)];
}
