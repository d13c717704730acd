import type { Tools } from '../extractor';
import { runFfmpeg } from '../ffmpeg/index';
import { probeTracks, type Tracks } from '../ffmpeg/probe';
import { BUDGET, type Recording, type SampleRange, type SoundSamples, stretchesToRead } from './excerpts';
import { OPENING, withOpening } from './openings';
import { RATE, samplesIn, samplesOutput, toMono } from './samples';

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

/** In one run of ffmpeg, however long the file is. */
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

/** The same from a short track that has been decoded already. */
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
