import { statSync } from 'node:fs';
import { LRUCache } from 'lru-cache';
import type { Tools } from '../extractor';
import { attemptFfmpeg, explainFailure } from './index';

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
/** What follows ffmpeg's account of its input. */
export const END_OF_INPUT = /^(?:Stream mapping:|Output #)/m;
const MAX_LISTING_BYTES = 64 << 20;

/** A file that is being looked at is asked for frame after frame. */
const probed = new LRUCache<string, Promise<Tracks>>({ max: 64 });

/** Differs once the file has changed. */
export function versionOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return `${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs} ${path}`;
}

/** That much can be said without ffmpeg, which would call the file damaged. */
export function refuseIfEmpty(path: string): void {
  if (statSync(path, { throwIfNoEntry: false })?.size === 0) throw new Error('The file is empty');
}

export async function probeTracks(path: string, tools: Tools): Promise<Tracks> {
  refuseIfEmpty(path);
  const version = versionOf(path);
  const tracks = probed.get(version) ?? probe(path, tools);
  probed.set(version, tracks);
  tracks.catch(() => probed.delete(version));
  return tracks;
}

async function probe(path: string, tools: Tools): Promise<Tracks> {
  const options = ['-map_metadata', '-1', '-map_chapters', '-1', '-f', 'ffmetadata'];
  const { log } = await attemptFfmpeg(
    { inputs: [{ path, options: [] }], outputs: [{ options, maxBytes: 1 << 20 }], level: 'info' },
    tools,
  );
  const tracks = tracksIn(log);
  const main = tracks.video ?? tracks.sound;
  if (main === undefined) throw new Error(explainFailure(log));
  return { ...tracks, seconds: tracks.seconds || (await measureStream(path, main, tools)) };
}

/** From ffmpeg's own account of a file, since ffprobe is not always installed. It may state no length: 0. */
export function tracksIn(log: string): Tracks {
  const [account] = log.split(END_OF_INPUT, 1);
  const streams = [...account.matchAll(STREAM)].filter(([line]) => !line.includes('(attached pic)'));
  const [video, sound] = ['Video', 'Audio'].map((kind) => {
    const all = streams.filter((stream) => stream[2] === kind);
    const known = all.filter((stream) => !stream[3].startsWith('none'));
    const chosen = known.find((stream) => stream[3].includes('(default)')) ?? known[0] ?? all[0];
    return chosen && { number: Number(chosen[1]), details: chosen[3] };
  });
  const [hours, minutes, seconds] = numbersIn(account, DURATION);
  const [width = 0, height = 0] = numbersIn(video?.details, SIZE);
  const [rate = 0] = numbersIn(video?.details, RATE);
  return {
    seconds: hours * 3600 + minutes * 60 + seconds || 0,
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
  const options = ['-map', `0:${stream}`, '-c', 'copy', '-f', 'framecrc'];
  const { written } = await attemptFfmpeg(
    { inputs: [{ path, options: [] }], outputs: [{ options, maxBytes: MAX_LISTING_BYTES }], level: 'error' },
    tools,
  );
  const listing = written[0].toString('latin1');
  const [numerator, denominator] = numbersIn(listing, /^#tb 0: (\d+)\/(\d+)/m);
  let end = 0;
  for (const [, time, length] of listing.matchAll(/^0, +-?\d+, +(\d+), +(\d+),/gm)) {
    end = Math.max(end, Number(time) + Number(length));
  }
  return (end * numerator) / denominator || 0;
}
