import type { Extractor, Tools } from '../extractor';
import { probeTracks } from '../ffmpeg/probe';
import { soundExtractor } from '../sound/index';
import { describeClip } from './describe';
import { readFootage } from './footage';
import { clipOf, readFrames } from './frames';
import { frameAt } from './playback';
import { drawFrame, drawStrip, STRIP_FRAMES } from './thumbnail';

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

const openClip = async (path: string, tools: Tools) => clipOf(path, await probeTracks(path, tools), tools);
