/** Finds the category that a person means. */
import { termOf } from '../term';
import type { TagRules } from './rules';
import { DANBOORU, E621 } from './tag';

/** The category with this name, in any spelling, or with this number on the booru that the lists are from. */
export function findCategory({ categories }: TagRules, typed: string): string | undefined {
  const isE621 = categories.some((name) => E621.includes(name) && !DANBOORU.includes(name));
  const numbered = /^\d+$/.test(typed.trim()) ? (isE621 ? E621 : DANBOORU)[Number(typed)] : undefined;
  return (
    categories.find((name) => termOf(name) === termOf(typed)) ?? categories.find((name) => name === numbered)
  );
}

export const NO_CATEGORIES = 'The tag lists in this folder give their tags no categories.';
const CATEGORIES_NAMED = 30;

export function unknownCategory({ categories }: TagRules, typed: string): Error {
  if (categories.length === 0) return new Error(NO_CATEGORIES);
  const names = categories.slice(0, CATEGORIES_NAMED).join(', ');
  const more = categories.length > CATEGORIES_NAMED ? ' and more' : '';
  return new Error(`No tag list has the category "${typed}". There are: ${names}${more}.`);
}
