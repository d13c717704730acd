import type { Tools } from '../extractor';
import { readCompressed } from './compressed';
import { stretchesToRead } from './excerpts';
import { type SpectrumFrame, spectrogram } from './spectrogram';
import { readWav } from './wav';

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
