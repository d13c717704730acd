import type { Tools } from '../extractor';
import { runFfmpeg } from '../ffmpeg';
import { probeTracks, type Tracks } from '../ffmpeg-probe';
import { BUDGET, type Excerpt, type Recording, type Stretch, stretchesToRead } from './excerpts';

/** In hertz: enough for the highest band. */
const RATE = 16_000;
const BYTES = Float32Array.BYTES_PER_ELEMENT;

/** A short file costs one run of ffmpeg, since its length shows in what is decoded. */
export async function readCompressed(path: string, tools: Tools): Promise<Recording> {
  const opening = await decodeStretch(path, { start: 0, end: BUDGET + 1 }, RATE, tools);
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

export async function decodeStretch(
  path: string,
  stretch: Stretch,
  rate: number,
  tools: Tools,
): Promise<Excerpt> {
  const length = Math.ceil((stretch.end - stretch.start) * rate);
  const samples = await decode(path, tools, [stretch], length, ['-vn', '-af', toMono(rate)]);
  return { start: stretch.start, rate, samples };
}

/** A track that starts late, or has gaps, is filled with silence to keep its times. */
const toMono = (rate: number) =>
  `aresample=${rate}:async=1:first_pts=0,aformat=sample_fmts=s32:channel_layouts=mono`;

async function decode(
  path: string,
  tools: Tools,
  stretches: Stretch[],
  length: number,
  filters: string[],
): Promise<Float32Array> {
  const bytes = await runFfmpeg(path, tools, {
    stretches: stretches.map(({ start, end }) => ({ start, seconds: end - start })),
    // Otherwise each seek in an MP3 reads the file up to there.
    input: stretches.length > 1 ? ['-fflags', '+fastseek'] : [],
    output: [...filters, '-f', 'f32le'],
    maxBytes: length * BYTES,
  });
  return new Float32Array(new Uint8Array(bytes).buffer, 0, Math.floor(bytes.length / BYTES));
}
