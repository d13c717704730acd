import { isCaptioned } from '../../captions/caption';
import { captionIn, captionsByLanguage, type Entry, type Multilingual } from '../../captions/entry';
import { byLanguage } from '../../captions/language';

export interface Exported extends Multilingual, Partial<Pick<Entry, 'embedded' | 'origins'>> {
  /** Relative to the folder, with `/`. */
  file: string;
  /** Other media files of the item, such as its RAW twin. */
  companions?: string[];
  size?: [width: number, height: number];
}

/** Those of the items' captions, the most used first. Never empty. */
export function languagesOf(items: Exported[]): string[] {
  const counts = new Map<string, number>();
  for (const item of items) {
    for (const [language, caption] of captionsByLanguage(item))
      if (isCaptioned(caption)) counts.set(language, (counts.get(language) ?? 0) + 1);
  }
  const ranked = [...counts].sort(([a, m], [b, n]) => n - m || byLanguage(a, b));
  return ranked.length > 0 ? ranked.map(([language]) => language) : [''];
}

/** For a photo's metadata, which holds the keywords of all languages but one description. */
export function withOneDescription(item: Exported): Exported {
  const descriptions = languagesOf([item]).map((language) => captionIn(item, language).sentences);
  return { ...item, sentences: descriptions.find((sentences) => sentences.length > 0) ?? [] };
}
