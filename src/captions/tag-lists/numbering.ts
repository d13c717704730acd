/** The names of the boorus' numbered categories. */
import { DANBOORU, E621 } from './tag';

/** WD14 lists its four ratings, such as `general`, among the tags. */
export const RATING = 'rating';
const RATING_NUMBER = 9;
/** A list that merges both boorus numbers e621's categories from here. */
const MERGED_FROM = 7;
const MERGED = [...Array.from({ length: MERGED_FROM }, (_, number) => DANBOORU[number]), ...E621];
const WD14 = Object.assign([...DANBOORU], { [RATING_NUMBER]: RATING });

export const isNumbered = (category: string) => /^-?\d+(?:\.0+)?(?:e\+0+)?$/i.test(category);
export const isBooruCategory = (category: string) => E621.includes(category.toLowerCase());

/** The file's name tells whose numbers they are, or else the highest of them does. */
function numberingOf(name: string, numbers: number[]): (string | undefined)[] {
  if (/derpi|furbooru|ponybooru/i.test(name)) return [];
  const highest = Math.max(...numbers.filter((number) => number !== RATING_NUMBER));
  if (highest >= MERGED.length) return [];
  if (highest >= E621.length || (/danbooru/i.test(name) && /e621|merged/i.test(name))) return MERGED;
  return /e621|e926/i.test(name) || (highest >= MERGED_FROM && !/danbooru/i.test(name)) ? E621 : WD14;
}

/** Names the cells of a file's category column. A number with no known name is its own. */
export function categoryNames(name: string, cells: Set<string>): Map<string, string | undefined> {
  const numbers = new Set([...cells].filter(isNumbered).map(Number));
  // So many different numbers are counts or identifiers.
  const areCategories = numbers.size <= 2 * MERGED.length;
  const numbering = areCategories ? numberingOf(name, [...numbers]) : [];
  const nameOf = (cell: string) => {
    if (!isNumbered(cell)) return isBooruCategory(cell) ? cell.toLowerCase() : cell || undefined;
    return areCategories && Number(cell) >= 0 ? (numbering[Number(cell)] ?? `${Number(cell)}`) : undefined;
  };
  return new Map([...cells].map((cell) => [cell, nameOf(cell)]));
}
