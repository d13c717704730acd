/** Spells a new word as the keywords around it are spelled. */
import { commonest } from './grouping';

export interface SpellingHabits {
  letterCase: 'lower' | 'upper' | 'first word' | 'every word';
  underscores: boolean;
}

/** One capital may be that of a name, such as "Anna" or "Paris", so a habit of capitals takes this many keywords. */
const LEAST_CAPITALISED = 2;
const CAPITALISED_SHARE = 0.75;

const share = (keywords: string[], pattern: RegExp) =>
  keywords.filter((keyword) => pattern.test(keyword)).length / (keywords.length || 1);

/**
 * The habits of some keywords. `isPlain` tells those that are known not to be names: where there are any, they alone
 * decide the letter case.
 */
export function habitsOf(keywords: string[], isPlain: (keyword: string) => boolean): SpellingHabits {
  const cased = keywords.filter((keyword) => /^[\p{Lu}\p{Ll}]/u.test(keyword));
  const plain = cased.filter(isPlain);
  const judged = plain.length > 0 ? plain : cased.length >= LEAST_CAPITALISED ? cased : [];
  const joints = keywords.flatMap((keyword) => /(?<=\p{L})[ _](?=\p{L})/u.exec(keyword)?.[0] ?? []);
  const plainJoints = plain.flatMap((keyword) => /[ _]/.exec(keyword)?.[0] ?? []);
  // A lone trigger word such as "my_style" says nothing of how phrases are written.
  const telling = plainJoints.length > 0 ? plainJoints : joints.length > 1 ? joints : [];
  return { letterCase: letterCaseOf(judged, cased), underscores: commonest(telling)?.value === '_' };
}

function letterCaseOf(keywords: string[], all: string[]): SpellingHabits['letterCase'] {
  if (share(keywords, /^\p{Lu}/u) < CAPITALISED_SHARE) return 'lower';
  if (share(keywords, /^\P{Ll}+$/u) >= CAPITALISED_SHARE) return 'upper';
  const phrases = all.filter((keyword) => /[ _]/.test(keyword));
  return phrases.length > 0 && share(phrases, /[ _]\p{Lu}/u) <= 0.5 ? 'first word' : 'every word';
}

export function respelled(word: string, { letterCase, underscores }: SpellingHabits): string {
  const capitals = { lower: undefined, upper: /.+/, 'first word': /^./, 'every word': /(?<=^| )./g }[
    letterCase
  ];
  const cased = capitals ? word.replace(capitals, (letters) => letters.toUpperCase()) : word;
  return underscores ? cased.replaceAll(' ', '_') : cased;
}
