import type { Words } from '../../../protocol/editing';
import type { Item } from '../../../protocol/engine';

type Copy = Pick<Item, 'file' | 'keywords' | 'sentences' | 'languages'>;

/** What the kept copy lacks in one language, beside what it has there. */
interface Inheritance extends Words {
  file: string;
  language?: string;
  own: Words;
}

const normalised = (text: string) =>
  text
    .normalize()
    .toLowerCase()
    .replace(/[\s_]+/g, ' ')
    .replace(/[.。 ]+$/, '');

function lacking(own: string[], others: string[]): string[] {
  const known = new Set(own.map(normalised));
  return others.filter((text) => !known.has(normalised(text)) && known.add(normalised(text)));
}

/** What only the other copies say, which would otherwise go to the trash with them. */
export function inheritanceOf(kept: Copy, copies: Copy[]): Inheritance[] {
  const captionsOf = (copy: Copy): Record<string, Words | undefined> => copy.languages ?? { '': copy };
  const hasLanguages = [kept, ...copies].some(({ languages }) => languages);
  return [...new Set(copies.flatMap((copy) => Object.keys(captionsOf(copy))))].flatMap((language) => {
    const own = captionsOf(kept)[language] ?? { keywords: [], sentences: [] };
    const [keywords, sentences] = (['keywords', 'sentences'] as const).map((part) =>
      lacking(
        own[part],
        copies.flatMap((copy) => captionsOf(copy)[language]?.[part] ?? []),
      ),
    );
    if (keywords.length + sentences.length === 0) return [];
    return {
      file: kept.file,
      ...(hasLanguages && { language }),
      keywords,
      sentences,
      own,
    };
  });
}

export function editFor({ file, language, keywords, sentences, own }: Inheritance) {
  if (sentences.length === 0) return { files: [file], language, add: keywords };
  // With `set` the new keywords follow the old ones. With `add` they would follow the new sentences.
  const set = {
    ...(keywords.length > 0 && { keywords: [...own.keywords, ...keywords] }),
    sentences: [...own.sentences, ...sentences],
  };
  return { files: [file], language, set };
}
