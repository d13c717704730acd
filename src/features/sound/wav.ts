import { type FileHandle, open } from 'node:fs/promises';
import {
  AudioSample,
  AudioSampleSink,
  AudioSampleSource,
  BufferTarget,
  CustomSource,
  Input,
  type InputAudioTrack,
  Output,
  WAVE,
  WavOutputFormat,
} from 'mediabunny';
import type { Recording, SampleRange, SoundSamples } from './excerpts';

/** In hertz. Past these a header is damaged, and would ask for any amount of memory. */
const LOWEST_RATE = 1000;
const HIGHEST_RATE = 768_000;

/** Reads the stretches chosen for the file's length. Undefined if it is no WAV, or has a compressing codec. */
export async function readWav(
  path: string,
  choose: (seconds: number) => SampleRange[],
): Promise<Recording | undefined> {
  const file = await open(path);
  const input = new Input({ source: withoutRiffSize(file), formats: [WAVE] });
  try {
    if ((await input.source.getSize()) === 0) throw new Error('The file is empty');
    if (!(await input.canRead())) return undefined;
    const track = await input.getPrimaryAudioTrack().catch((cause: Error) => {
      if (cause.message.startsWith('Unsupported')) return null;
      throw new Error('The WAV file is damaged or cut short', { cause });
    });
    if (!track) return undefined;
    const rate = await track.getSampleRate();
    if (rate < LOWEST_RATE || rate > HIGHEST_RATE) {
      throw new Error(`The sample rate, ${rate} Hz, is not between ${LOWEST_RATE} and ${HIGHEST_RATE}`);
    }
    const seconds = await track.computeDuration();
    const excerpts: SoundSamples[] = [];
    for (const { start, end } of choose(seconds)) {
      excerpts.push(await readMono(track, rate, { start, end: Math.min(end, seconds) }));
    }
    return { seconds, excerpts };
  } finally {
    input.dispose();
    await file.close();
  }
}

/**
 * Shows the RIFF size as 0, so that the reader goes by the file's real size. A recorder that streams, or is
 * cut off, leaves the sizes of a header with no samples.
 */
function withoutRiffSize(file: FileHandle): CustomSource {
  return new CustomSource({
    getSize: async () => (await file.stat()).size,
    async read(start, end) {
      const { buffer } = await file.read(new Uint8Array(end - start), 0, end - start, start);
      return start === 0 ? buffer.fill(0, 4, 8) : buffer;
    },
    prefetchProfile: 'fileSystem',
    // Only a read ahead can fail with nobody waiting, and its bytes are asked for again if they are needed.
    handleUnhandledError: () => {},
  });
}

async function readMono(
  track: InputAudioTrack,
  rate: number,
  { start, end }: SampleRange,
): Promise<SoundSamples> {
  const first = Math.round(start * rate);
  const samples = new Float32Array(Math.max(0, Math.round(end * rate) - first));
  for await (const block of new AudioSampleSink(track).samples(start, end)) {
    const { numberOfChannels, numberOfFrames, timestamp } = block;
    const interleaved = new Float32Array(numberOfFrames * numberOfChannels);
    block.copyTo(interleaved, { planeIndex: 0, format: 'f32' });
    block.close();
    const offset = Math.round(timestamp * rate) - first;
    const count = Math.min(numberOfFrames, samples.length - offset);
    for (let i = Math.max(0, -offset); i < count; i++) {
      let sum = 0;
      for (let channel = 0; channel < numberOfChannels; channel++) {
        sum += interleaved[i * numberOfChannels + channel];
      }
      samples[offset + i] = sum / numberOfChannels;
    }
  }
  return { start, rate, samples };
}

/** As 16-bit PCM, which every browser plays. */
export async function writeWav({ rate, samples }: SoundSamples): Promise<Uint8Array> {
  const output = new Output({ format: new WavOutputFormat(), target: new BufferTarget() });
  const source = new AudioSampleSource({ codec: 'pcm-s16' });
  output.addAudioTrack(source);
  await output.start();
  const block = new AudioSample({
    data: samples,
    format: 'f32',
    numberOfChannels: 1,
    sampleRate: rate,
    timestamp: 0,
  });
  await source.add(block).finally(() => block.close());
  await output.finalize();
  return new Uint8Array(output.target.buffer ?? new ArrayBuffer(0));
}
