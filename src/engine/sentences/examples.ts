import { isCaptioned } from '../../captions/caption';
import type { Caption } from '../../captions/index';
import type { Collection } from '../../collection/collection';
import { captionIn, captionsByLanguage, type Entry } from '../../scan/entry';
import { following } from '../queries/following';

/** The reviewed captions of one language. */
interface Lessons {
  captions: number;
  withKeywords: number;
  /** In the order in which they were read or saved. */
  withSentences: Set<Caption>;
}

const NONE: Lessons = { captions: 0, withKeywords: 0, withSentences: new Set() };

const byLanguage = following(
  () => new Map<string, Lessons>(),
  (all, entry, change) => {
    for (const [language, caption] of entry.unreviewed ? [] : captionsByLanguage(entry)) {
      if (!isCaptioned(caption)) continue;
      const lessons = all.get(language) ?? { ...NONE, withSentences: new Set() };
      all.set(language, lessons);
      lessons.captions += change;
      if (caption.keywords.length > 0) lessons.withKeywords += change;
      if (caption.sentences.length > 0) lessons.withSentences[change > 0 ? 'add' : 'delete'](caption);
    }
  },
);

export const examplesIn = (collection: Collection, language: string) =>
  byLanguage(collection).get(language) ?? NONE;

/** An item's caption in a language, if it has one to learn from. */
export function exampleOf(entry: Entry | undefined, language: string): Caption | undefined {
  const caption = entry && !entry.unreviewed ? captionIn(entry, language) : undefined;
  return caption && isCaptioned(caption) ? caption : undefined;
}
