import {
  AudioSample,
  AudioSampleSink,
  AudioSampleSource,
  BufferTarget,
  FilePathSource,
  Input,
  type InputAudioTrack,
  Output,
  WAVE,
  WavOutputFormat,
} from 'mediabunny';
import type { Excerpt, Recording, Stretch } from './excerpts';

/** Reads the stretches chosen for the file's length. Undefined if it is no WAV of plain samples. */
export async function readWav(
  path: string,
  choose: (seconds: number) => Stretch[],
): Promise<Recording | undefined> {
  const input = new Input({ source: new FilePathSource(path), formats: [WAVE] });
  try {
    const track = await input.getPrimaryAudioTrack().catch(() => null);
    if (!track) return undefined;
    const seconds = await track.computeDuration();
    const excerpts: Excerpt[] = [];
    for (const { start, end } of choose(seconds)) {
      excerpts.push(await readMono(track, { start, end: Math.min(end, seconds) }));
    }
    return { seconds, excerpts };
  } finally {
    input.dispose();
  }
}

async function readMono(track: InputAudioTrack, { start, end }: Stretch): Promise<Excerpt> {
  const rate = await track.getSampleRate();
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
export async function writeWav({ rate, samples }: Excerpt): Promise<Uint8Array> {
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
