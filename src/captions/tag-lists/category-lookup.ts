/** Finds the category that a person means. */
import { termOf } from '../term';
import type { TagRules } from './rules';

/** The category with this name, in any spelling, or the only one that the lists give this number. */
export function findCategory({ categories, numbered }: TagRules, typed: string): string | undefined {
  const names = /^\d+$/.test(typed.trim()) ? [...(numbered.get(Number(typed)) ?? [])] : [];
  if (names.length > 1)
    throw new Error(`The tag lists number both ${names.join(' and ')} as ${typed}. Give the name.`);
  return names[0] ?? categories.find((name) => termOf(name) === termOf(typed));
}

export const NO_CATEGORIES = 'The tag lists in this folder give their tags no categories.';
const CATEGORIES_NAMED = 30;

export function unknownCategory({ categories }: TagRules, typed: string): Error {
  if (categories.length === 0) return new Error(NO_CATEGORIES);
  const names = categories.slice(0, CATEGORIES_NAMED).join(', ');
  const more = categories.length > CATEGORIES_NAMED ? ' and more' : '';
  return new Error(`No tag list has the category "${typed}". There are: ${names}${more}.`);
}
