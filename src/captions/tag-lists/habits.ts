/** Spells a list's tag as a caption spells its other keywords. */
import { commonest } from '../grouping';
import { habitsOf, respelled, type SpellingHabits } from '../spelling';
import { termOf, withSpaces } from '../term';
import type { TagRules } from './rules';

/** Each is absent where the keywords do not show it. */
export interface TagHabits extends Partial<SpellingHabits> {
  /** Whether brackets are written `\(` and `\)`, as prompts need them. */
  escapes?: boolean;
}

const ESCAPED = /\\([()])/g;

function usesUnderscores(keyword: string): boolean[] {
  if (withSpaces(keyword) !== keyword) return [true];
  return !keyword.includes('_') && termOf(keyword).includes(' ') ? [false] : [];
}

function escapesBrackets(keyword: string): boolean[] {
  if (keyword.search(ESCAPED) >= 0) return [true];
  return /^[^(].*\(.+\)/.test(termOf(keyword)) ? [false] : [];
}

/** What some captions' keywords show, and otherwise what is `usual`. */
export function tagHabitsOf(captions: string[][], rules: TagRules, usual: TagHabits = {}): TagHabits {
  // A trigger word such as "my_style" says nothing of how tags are written.
  const keywords = captions.flatMap((each) => each.filter((keyword, at) => at > 0 || rules.knows(keyword)));
  return {
    underscores: commonest(keywords.flatMap(usesUnderscores))?.value ?? usual.underscores,
    escapes: commonest(keywords.flatMap(escapesBrackets))?.value ?? usual.escapes,
    letterCase: habitsOf(keywords, () => false).letterCase,
  };
}

/** A tag with capitals of its own keeps them. */
export function spellTag(tag: string, { underscores, escapes, letterCase = 'lower' }: TagHabits): string {
  const isWords = /\p{L}{2}/u.test(tag) && tag === tag.toLowerCase() && !withSpaces(tag).includes('_');
  const spelled = respelled(withSpaces(tag), {
    letterCase: isWords ? letterCase : 'lower',
    underscores: underscores ?? withSpaces(tag) !== tag,
  });
  if (escapes === undefined) return spelled;
  const plain = spelled.replace(ESCAPED, '$1');
  return escapes ? plain.replace(/[()]/g, '\\$&') : plain;
}
