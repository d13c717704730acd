import type { Extractor, Tools } from '../extractor';
import { decodeStretch, readCompressed } from './compressed';
import { BUDGET, type Recording, type SampleRange, stretchesToRead } from './excerpts';
import { findMoments } from './moments';
import { type SpectrumFrame, spectrogram, WINDOW } from './spectrogram';
import { drawSound } from './thumbnail';
import { SOUND_LENGTH, soundVector } from './vector';
import { readWav, writeWav } from './wav';

/** A sound file's length and spectrogram. Its content, not its name, says whether ffmpeg is needed. */
export async function analyse(
  path: string,
  tools: Tools,
): Promise<{ seconds: number; frames: SpectrumFrame[] }> {
  const { seconds, excerpts } = (await readWav(path, stretchesToRead)) ?? (await readCompressed(path, tools));
  const frames = excerpts.flatMap(spectrogram);
  if (frames.length === 0) throw new Error('The file holds no sound');
  return { seconds, frames };
}

/** In hertz. */
const LISTENING_RATE = 44_100;

export const soundExtractor = {
  async describe(path, tools) {
    const { seconds, frames } = await analyse(path, tools);
    const sound = soundVector(frames);
    const stretches = findMoments(frames, seconds);
    const moments = vectorsOf(stretches, frames, sound).map((sound, i) => ({ ...stretches[i], sound }));
    // A silent file is still an item, and is like other silent ones.
    return { sound: sound ?? new Float32Array(SOUND_LENGTH), seconds, moments };
  },

  async thumbnail(path, size, tools) {
    return drawSound((await analyse(path, tools)).frames, size);
  },

  async listen(path, start, seconds, tools) {
    const stretch = { start, end: start + Math.min(seconds, BUDGET) };
    const excerpt =
      (await readWav(path, () => [stretch]))?.excerpts[0] ??
      (await decodeStretch(path, stretch, LISTENING_RATE, tools));
    if (excerpt.samples.length === 0) return undefined;
    return { wav: await writeWav(excerpt), seconds: excerpt.samples.length / excerpt.rate };
  },
} satisfies Extractor;

/** A clip's sound as a whole and in each stretch. Undefined where there is only silence. */
export function describeSoundTrack(
  { excerpts }: Recording,
  stretches: SampleRange[],
): { sound: Float32Array; stretches: (Float32Array | undefined)[] } | undefined {
  const frames = excerpts.flatMap(spectrogram);
  const sound = soundVector(frames);
  return sound && { sound, stretches: vectorsOf(stretches, frames, sound) };
}

/** The stretches cover the sound, so a single one is the whole. */
const vectorsOf = (stretches: SampleRange[], frames: SpectrumFrame[], whole?: Float32Array) =>
  stretches.length === 1 ? [whole] : stretches.map((stretch) => soundVector(within(frames, stretch)));

/** Without the frames at a cut, whose windows reach across it. */
function within(frames: SpectrumFrame[], { start, end }: SampleRange): SpectrumFrame[] {
  const from = start > 0 ? start + WINDOW : 0;
  const to = end > frames[frames.length - 1].time ? end : end - WINDOW;
  return frames.filter(({ time }) => time >= from && time < to);
}
