import type { Extractor } from '../extractor';
import { probeTracks } from '../ffmpeg-probe';
import { soundExtractor } from '../sound/index';
import { describeClip } from './describe';
import { readFrames } from './frames';
import { drawFrame, drawStrip, STRIP_FRAMES } from './strip';

/** The last frame begins before the clip ends, and the sound often runs on a little. */
const END_SECONDS = 0.2;

/** A file with no pictures in it is a sound, whatever its name. */
export const clipExtractor: Required<Extractor> = {
  async describe(path, tools) {
    const tracks = await probeTracks(path, tools);
    if (tracks.video === undefined) return soundExtractor.describe(path, tools);
    return describeClip({ path, stream: tracks.video, tools }, tracks);
  },

  async thumbnail(path, size, tools) {
    const { video, seconds } = await probeTracks(path, tools);
    if (video === undefined) return soundExtractor.thumbnail(path, size, tools);
    const instants = Array.from({ length: STRIP_FRAMES }, (_, i) => ({
      start: (seconds * (i + 0.5)) / STRIP_FRAMES,
      seconds: 0,
    }));
    return drawStrip((await readFrames({ path, stream: video, tools }, instants, size * size)).flat(), size);
  },

  async frame(path, at, size, tools) {
    const { video, seconds } = await probeTracks(path, tools);
    if (video === undefined) return soundExtractor.thumbnail(path, size, tools);
    const instant = { start: Math.max(Math.min(at, seconds - END_SECONDS), 0), seconds: 0 };
    const [[frame]] = await readFrames({ path, stream: video, tools }, [instant], size * size);
    return drawFrame(frame, size);
  },

  async listen(path, start, seconds, tools) {
    const { sound } = await probeTracks(path, tools);
    return sound === undefined ? undefined : soundExtractor.listen?.(path, start, seconds, tools);
  },
};
