/** Tells a CSV file of tags from any other by its name and its first rows, and finds its columns. */
import { readGrid } from '../tables/csv/grid';
import { isBooruCategory } from './numbering';

/** Where a table has each part of a tag: -1 for a part that it lacks. */
export interface TagColumns {
  tag: number;
  category: number;
  count: number;
  aliases: number;
  implies: number;
  status: number;
  delimiter: string;
  /** The first row that is neither a title above the table nor a note for a spreadsheet. */
  first: string[];
  titled: boolean;
  /** For a table of aliases or implications alone. */
  hasOnlyRules: boolean;
}

/** `vocab.txt` is left out, since tokenizers use that name, and so is a name such as `stop words.txt`. */
export const LIST_NAME =
  /(?:^words(?=\.)|(?:^|[-_ ])(?:tags|keywords|vocabulary|(?:tag|keyword|word)[-_ ]?list|[a-z]*booru\d*|e621))(?:[-_ ].*)?\.\w+$/i;

const TITLES = {
  tag: /^(?:tags?|tag name|keywords?|term|name)$/,
  category: /^(?:category|category name|type|tag type)$/,
  count: /^(?:(?:post )?count|posts|frequency)$/,
  aliases: /^(?:alias|aliases|synonyms?)$/,
  implies: /^(?:implications?|implies|implied(?: tags?)?|parents?(?: tags?)?|broader(?: terms?)?)$/,
  unused:
    /^(?:(?:tag )?id|translation|ips|(?:created|updated) at|is (?:deprecated|locked)|words|notes?|description|)$/,
};
const TITLE_OF_TAGS = /^(?:tag|keyword|post count)/;
const ANTECEDENT = /^(?:antecedent(?: name)?|from|old|source|child|alias|synonym)$/;
const CONSEQUENT = /^(?:consequent(?: name)?|to|new|target|parent|canonical(?: tag)?)$/;
const NO_COLUMNS = { tag: -1, category: -1, count: -1, aliases: -1, implies: -1, status: -1 };
/** With three columns, only this many rows in falling order tell a list from any table of numbers. */
const MANY_ROWS = 20;
/** A list with a few broken lines is still one. */
const WHOLE_SHARE = 0.8;

export const isMostly = <T>(values: T[], test: (value: T) => boolean) =>
  values.filter(test).length > values.length / 2;

const isName = (cell = '') => /\p{L}/u.test(cell) && !/\.\w{2,4}$/.test(cell);

/** Aliases and implications are exported with the same columns, so only the file's name tells them apart. */
function relationOf(name: string): 'aliases' | 'implies' | undefined {
  const [aliases, implies] = [
    /alias|synonym/i.test(name),
    /implications?|implies|(?:tag|keyword)[-_ ]parents/i.test(name),
  ];
  return aliases === implies ? undefined : aliases ? 'aliases' : 'implies';
}

/** `head` is the file's first 8 KB. With `tag` at -1, it has rules, but its name does not say of which kind. */
export function columnsOf(name: string, head: string): TagColumns | undefined {
  const grid = readGrid(head);
  const rows = grid.rows.map((row) => row.map((cell) => cell.trim()));
  if (rows.length === 0) return undefined;
  const [first] = rows;
  const delimiter = head.includes(grid.delimiter) ? grid.delimiter[0] : ',';
  const table = { ...NO_COLUMNS, delimiter, first, titled: true, hasOnlyRules: false };
  const [named, relation] = [LIST_NAME.test(name), relationOf(name)];
  const titles = first.map((title) => title.toLowerCase().replaceAll('_', ' '));
  const find = (pattern: RegExp) => titles.findIndex((title) => pattern.test(title));
  const pairs = (from: number, to: number) => ({
    ...table,
    ...(relation === 'aliases' ? { aliases: from, tag: to } : { tag: from, implies: to }),
    hasOnlyRules: true,
  });

  const [from, to] = [find(ANTECEDENT), find(CONSEQUENT)];
  const [tag, category, count, aliases, implies] = Object.values(TITLES).map(find);
  if (tag < 0 && from >= 0 && to >= 0) {
    if (relation) return { ...pairs(from, to), status: find(/^status$/) };
    if (titles[from].startsWith('antecedent')) return table;
  }
  if (tag < 0 || /^\d+$/.test(titles[1] ?? '')) {
    const isPair = (row: string[]) => row.filter(Boolean).length === 2 && isName(row[0]) && isName(row[1]);
    if (relation && isMostly(rows, isPair)) return { ...pairs(0, 1), titled: false };
    return looksLikeTags(rows, named)
      ? { ...table, tag: 0, category: 1, count: 2, aliases: 3, titled: false }
      : undefined;
  }
  const allKnown = titles.every((title) => Object.values(TITLES).some((pattern) => pattern.test(title)));
  const hasRules = aliases >= 0 || implies >= 0;
  const aboutTags = find(TITLE_OF_TAGS) >= 0 && (count >= 0 || hasRules);
  const isList = allKnown ? named || aboutTags : named && aboutTags && tag === 0;
  const hasOnlyRules = relation !== undefined && hasRules && category < 0 && count < 0;
  return isList ? { ...table, tag, category, count, aliases, implies, hasOnlyRules } : undefined;
}

/** Whether rows with no titles are `tag,category,count,aliases`. The last row may be cut short. */
function looksLikeTags(rows: string[][], named: boolean): boolean {
  const isCategory = (cell: string) => /^\d{1,2}$/.test(cell) || isBooruCategory(cell);
  const isTagRow = ([tag, category = '', count = '', aliases = '']: string[]) =>
    /\p{L}/u.test(tag) &&
    !/\.\w{3,4}$/.test(tag) &&
    (category === '' || isCategory(category) || (named && isName(category) && /^\d+$/.test(count))) &&
    !/^[-\d.]+$/.test(aliases);
  if (!isMostly(rows, isTagRow)) return false;
  if (named) return true;
  const counted = rows.filter(([, category = '', count]) => isCategory(category) && /^\d+$/.test(count));
  if (counted.length < Math.max(2, Math.min(rows.length - 1, WHOLE_SHARE * rows.length))) return false;
  const falling = counted.slice(1, -1).every((row, at) => Number(row[2]) <= Number(counted[at][2]));
  const aliases = counted.map((row) => row[3]).filter(Boolean);
  if (new Set(aliases).size < 0.9 * aliases.length) return false;
  if (!isMostly(counted, ([tag]) => tag === tag.toLowerCase() && !/\d\d$/.test(tag))) return false;
  if (falling && counted.length >= MANY_ROWS && counted[0][2] !== counted[MANY_ROWS - 1][2]) return true;
  return counted.some((row) => row.length >= 4) && counted.some(([tag]) => tag.includes('_'));
}
