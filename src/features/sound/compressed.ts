import { statSync } from 'node:fs';
import type { Tools } from '../extractor';
import { attemptFfmpeg, type Output, optionsFor, runFfmpeg } from '../ffmpeg/index';
import { probeTracks, type Tracks } from '../ffmpeg/probe';
import { BUDGET, type Recording, type SampleRange, type SoundSamples, stretchesToRead } from './excerpts';

/** In hertz: enough for the highest band. */
export const RATE = 16_000;
const BYTES = Float32Array.BYTES_PER_ELEMENT;

/** A track that starts late, or has gaps, is filled with silence to keep its times. */
const toMono = (rate: number) =>
  `aresample=${rate}:async=1:first_pts=0,aformat=sample_fmts=s32:channel_layouts=mono`;

/** At most `length` samples of what the maps and filters give, as `samplesIn` reads them. */
const samplesOutput = (options: string[], length: number): Output => ({
  options: [...options, '-f', 'f32le'],
  maxBytes: length * BYTES,
});

/** The opening of a stream, named as for `-map`, to be analysed. */
export const openingOutput = (stream: string, seconds: number): Output =>
  samplesOutput(['-map', stream, '-af', toMono(RATE)], seconds * RATE);

export const samplesIn = (bytes: Buffer) =>
  new Float32Array(new Uint8Array(bytes).buffer, 0, Math.floor(bytes.length / BYTES));

// Starting ffmpeg costs many times more than decoding a few seconds, so files that wait together share a run.

/** In seconds: enough to tell whether a file is over the budget. */
const OPENING = BUDGET + 1;
/** Of the files in one run, to bound its command line and the memory for what is decoded. */
const MOST_FILES = 16;
const MOST_BYTES = 2 ** 21;
/** A sound track that is not its file's first stream. ffmpeg might prefer it to the first sound track. */
const LATER_TRACK = /^ +Stream #(\d+):[1-9]\S*: Audio/gm;

interface OpeningRequest {
  path: string;
  size: number;
  tools: Tools;
  finish(opening?: Float32Array): Promise<void>;
}

/** The queue, whose first requests are being decoded. */
const requests: OpeningRequest[] = [];

/**
 * Decodes the start of a file in a shared run of ffmpeg, and passes it to `readRest`, one file at a time. If
 * anything went wrong in that run, `readRest` gets nothing and must decode the file itself.
 */
function withOpening(
  path: string,
  tools: Tools,
  readRest: (opening?: Float32Array) => Promise<Recording>,
): Promise<Recording> {
  return new Promise((resolve, reject) => {
    const finish = (opening?: Float32Array) => readRest(opening).then(resolve, reject);
    if (requests.push({ path, size: statSync(path).size, tools, finish }) === 1) setImmediate(serve);
  });
}

async function serve(): Promise<void> {
  while (requests.length > 0) {
    let bytes = 0;
    const batch = requests.slice(0, MOST_FILES).filter(({ size }, i) => {
      bytes += size;
      return i === 0 || bytes <= MOST_BYTES;
    });
    const openings = await decodeAll(batch).catch(() => []);
    for (const [i, { finish }] of batch.entries()) await finish(openings[i]);
    requests.splice(0, batch.length);
  }
}

/** A process serves one collection, so all requests have the same tools. */
async function decodeAll(batch: OpeningRequest[]): Promise<(Float32Array | undefined)[]> {
  const options = optionsFor({ start: 0, seconds: OPENING });
  const { written, log, failed } = await attemptFfmpeg(
    {
      inputs: batch.map(({ path }) => ({ path, options })),
      outputs: batch.map((_, i) => openingOutput(`${i}:a:0`, OPENING)),
      level: 'info',
    },
    batch[0].tools,
  );
  const doubtful = new Set([...log.matchAll(LATER_TRACK)].map(([, input]) => Number(input)));
  return written.map((bytes, i) =>
    failed || bytes.length === 0 || doubtful.has(i) ? undefined : samplesIn(bytes),
  );
}

export const readCompressed = (path: string, tools: Tools) =>
  withOpening(path, tools, (samples) => readRest(path, tools, samples));

/** A short file needs no probe, since its length shows in what is decoded. */
async function readRest(path: string, tools: Tools, samples?: Float32Array): Promise<Recording> {
  const opening = samples
    ? { start: 0, rate: RATE, samples }
    : await decodeStretch(path, { start: 0, end: OPENING }, RATE, tools);
  const decoded = opening.samples.length / RATE;
  if (decoded <= BUDGET) return { seconds: decoded, excerpts: [opening] };
  const tracks = await probeTracks(path, tools);
  if (tracks.seconds <= decoded) return { seconds: decoded, excerpts: [opening] };
  return readTrack(path, tracks, tools);
}

/** Reads the excerpts of a sound track in one run of ffmpeg, however long the file is. */
export async function readTrack(path: string, { seconds, sound }: Tracks, tools: Tools): Promise<Recording> {
  const stretches = stretchesToRead(seconds);
  const length = Math.max(1, Math.round((stretches[0].end - stretches[0].start) * RATE));
  // Each is made exactly as long as was asked, so that the output can be cut apart again.
  const chains = stretches.map(
    (_, i) => `[${i}:${sound}]${toMono(RATE)},apad=whole_len=${length},atrim=end_sample=${length}[s${i}];`,
  );
  const joined = `${stretches.map((_, i) => `[s${i}]`).join('')}concat=n=${stretches.length}:v=0:a=1`;
  const samples = await decode(path, tools, stretches, length * stretches.length, [
    '-filter_complex',
    chains.join('') + joined,
  ]);
  const excerpts = stretches.map(({ start }, i) => ({
    start,
    rate: RATE,
    samples: samples.subarray(i * length, (i + 1) * length),
  }));
  return { seconds, excerpts };
}

export function wholeTrack(decoded: Float32Array, seconds: number): Recording {
  const samples = new Float32Array(Math.max(1, Math.round(seconds * RATE)));
  samples.set(decoded.subarray(0, samples.length));
  return { seconds, excerpts: [{ start: 0, rate: RATE, samples }] };
}

export async function decodeStretch(
  path: string,
  stretch: SampleRange,
  rate: number,
  tools: Tools,
): Promise<SoundSamples> {
  const length = Math.ceil((stretch.end - stretch.start) * rate);
  const samples = await decode(path, tools, [stretch], length, ['-vn', '-af', toMono(rate)]);
  return { start: stretch.start, rate, samples };
}

async function decode(
  path: string,
  tools: Tools,
  stretches: SampleRange[],
  length: number,
  filters: string[],
): Promise<Float32Array> {
  const { options, maxBytes } = samplesOutput(filters, length);
  const bytes = await runFfmpeg(path, tools, {
    stretches: stretches.map(({ start, end }) => ({ start, seconds: end - start })),
    // Otherwise each seek in an MP3 reads the file up to there.
    input: stretches.length > 1 ? ['-fflags', '+fastseek'] : [],
    output: options,
    maxBytes,
  });
  return samplesIn(bytes);
}
