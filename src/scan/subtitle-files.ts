import type { Entry } from '../captions/entry';
import { subtitleText } from '../captions/subtitles';
import { readText, reasonOf } from './files';
import { textWords } from './text-words';

/** A feature film's subtitles take about 100 KB, and ten times that with a time for each word. */
const MAX_SUBTITLE_BYTES = 8 * 2 ** 20;

/** The words of a clip's or sound's subtitles, whatever their language, and why a file gave none. */
export function readSubtitles(
  { folder, encoding }: { folder: string; encoding?: string },
  paths: string[],
): Pick<Entry, 'text' | 'subtitles'> {
  const words = new Set<string>();
  const subtitles = paths.map((path) => {
    try {
      const text = readText(`${folder}/${path}`, MAX_SUBTITLE_BYTES, encoding);
      if (!mayBeSubtitles(text))
        return { path, fault: 'It has no times, so it cannot be read as subtitles.' };
      for (const word of textWords(subtitleText(text))) words.add(word);
      return { path };
    } catch (error) {
      return { path, fault: reasonOf(error) };
    }
  });
  return { subtitles, ...(words.size > 0 && { text: [...words] }) };
}

/** Transcribers leave a file with no cues where nobody speaks. */
const mayBeSubtitles = (text: string) => text.includes('-->') || /^\s*(?:$|WEBVTT)/.test(text);
