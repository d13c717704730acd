import type { Tools } from './extractor';
import { attemptFfmpeg, explainFailure } from './ffmpeg';

export interface Tracks {
  /** By the header, so more than there is of a file that is cut short. */
  seconds: number;
  /** The number of the stream, as in `-map 0:1`. Cover art is no video. */
  video?: number;
  sound?: number;
}

const STREAM = /^ +Stream #0:(\d+)\S*: (Video|Audio): (.*)$/gm;
const DURATION = /^ {2}Duration: (\d+):(\d+):([\d.]+)/m;
const MAX_LISTING_BYTES = 64 << 20;

/** From ffmpeg's own account of the file, since ffprobe is not always installed beside it. */
export async function probeTracks(path: string, tools: Tools): Promise<Tracks> {
  const output = ['-map_metadata', '-1', '-map_chapters', '-1', '-f', 'ffmetadata'];
  const { log } = await attemptFfmpeg(path, tools, { output, maxBytes: 1 << 20 }, 'info');
  const streams = [...log.matchAll(STREAM)].filter(([line]) => !line.includes('(attached pic)'));
  const [video, sound] = ['Video', 'Audio'].map((kind) => {
    const all = streams.filter((stream) => stream[2] === kind);
    const known = all.filter((stream) => !stream[3].startsWith('none'));
    const chosen = known.find((stream) => stream[3].includes('(default)')) ?? known[0] ?? all[0];
    return chosen && Number(chosen[1]);
  });
  const main = video ?? sound;
  if (main === undefined) throw new Error(explainFailure(log));
  const [, hours, minutes, seconds] = (DURATION.exec(log) ?? []).map(Number);
  return {
    seconds: hours * 3600 + minutes * 60 + seconds || (await measure(path, main, tools)),
    video,
    sound,
  };
}

/** Browsers and screen recorders write no length. The packets are listed without being decoded. */
async function measure(path: string, stream: number, tools: Tools): Promise<number> {
  const output = ['-map', `0:${stream}`, '-c', 'copy', '-f', 'framecrc'];
  const { bytes } = await attemptFfmpeg(path, tools, { output, maxBytes: MAX_LISTING_BYTES }, 'error');
  const listing = bytes.toString('latin1');
  const [, numerator, denominator] = (/^#tb 0: (\d+)\/(\d+)/m.exec(listing) ?? []).map(Number);
  let end = 0;
  for (const [, time, length] of listing.matchAll(/^0, +-?\d+, +(\d+), +(\d+),/gm)) {
    end = Math.max(end, Number(time) + Number(length));
  }
  return (end * numerator) / denominator || 0;
}
