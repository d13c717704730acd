import { statSync } from 'node:fs';
import type { Tools } from './extractor';
import { attemptFfmpeg, explainFailure } from './ffmpeg';

export interface Tracks {
  /** By the header, so more than there is of a file that is cut short. */
  seconds: number;
  /** The number of the stream, as in `-map 0:1`. Cover art is no video. */
  video?: number;
  sound?: number;
  /** Of the video; 0 where it is not known. */
  pixels: number;
  rate: number;
}

const STREAM = /^ +Stream #0:(\d+)\S*: (Video|Audio): (.*)$/gm;
const DURATION = /^ {2}Duration: (\d+):(\d+):([\d.]+)/m;
const SIZE = /, (\d+)x(\d+)/;
const RATE = /, ([\d.]+) fps/;
const MAX_LISTING_BYTES = 64 << 20;

/** From ffmpeg's own account of the file, since ffprobe is not always installed beside it. */
export async function probeTracks(path: string, tools: Tools): Promise<Tracks> {
  if (statSync(path, { throwIfNoEntry: false })?.size === 0) throw new Error('The file is empty');
  const output = ['-map_metadata', '-1', '-map_chapters', '-1', '-f', 'ffmetadata'];
  const { log } = await attemptFfmpeg(path, tools, { output, maxBytes: 1 << 20 }, 'info');
  const streams = [...log.matchAll(STREAM)].filter(([line]) => !line.includes('(attached pic)'));
  const [video, sound] = ['Video', 'Audio'].map((kind) => {
    const all = streams.filter((stream) => stream[2] === kind);
    const known = all.filter((stream) => !stream[3].startsWith('none'));
    const chosen = known.find((stream) => stream[3].includes('(default)')) ?? known[0] ?? all[0];
    return chosen && { number: Number(chosen[1]), details: chosen[3] };
  });
  const main = video ?? sound;
  if (main === undefined) throw new Error(explainFailure(log));
  const [hours, minutes, seconds] = numbersIn(log, DURATION);
  const [width = 0, height = 0] = numbersIn(video?.details, SIZE);
  const [rate = 0] = numbersIn(video?.details, RATE);
  return {
    seconds: hours * 3600 + minutes * 60 + seconds || (await measureStream(path, main.number, tools)),
    video: video?.number,
    sound: sound?.number,
    pixels: width * height,
    rate,
  };
}

const numbersIn = (text: string | undefined, pattern: RegExp) =>
  text?.match(pattern)?.slice(1).map(Number) ?? [];

/** The true length in seconds, from a list of the packets. Browsers and screen recorders write none. */
export async function measureStream(path: string, stream: number, tools: Tools): Promise<number> {
  const output = ['-map', `0:${stream}`, '-c', 'copy', '-f', 'framecrc'];
  const { bytes } = await attemptFfmpeg(path, tools, { output, maxBytes: MAX_LISTING_BYTES }, 'error');
  const listing = bytes.toString('latin1');
  const [numerator, denominator] = numbersIn(listing, /^#tb 0: (\d+)\/(\d+)/m);
  let end = 0;
  for (const [, time, length] of listing.matchAll(/^0, +-?\d+, +(\d+), +(\d+),/gm)) {
    end = Math.max(end, Number(time) + Number(length));
  }
  return (end * numerator) / denominator || 0;
}
