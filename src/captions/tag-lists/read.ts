import { stripVTControlCharacters } from 'node:util';
import { readGrid } from '../tables/csv/grid';
import { checkRows } from '../tables/lines';
import { isCaptionName, isOtherText } from '../text/other-text';
import { LINE_END } from '../text/style';
import { parsedInTime } from '../time-limit';
import type { Tag } from './tag';

/** Where a table has each part of a tag: -1 for a part that it lacks. */
interface TagColumns {
  tag: number;
  category: number;
  count: number;
  aliases: number;
  titled: boolean;
}

const HEAD_CHARACTERS = 8192;
/** `vocab.txt` is left out, since tokenizers use that name, and so is a name such as `stop words.txt`. */
const LIST_NAME =
  /(?:^words(?=\.)|(?:^|[-_ ])(?:tags|keywords|vocabulary|(?:tag|keyword|word)[-_ ]?list|[a-z]*booru\d*|e621))(?:[-_ ].*)?\.\w+$/i;

const TITLES = {
  tag: /^(?:tag|tag name|keyword|term|name)$/,
  category: /^(?:category|type)$/,
  count: /^(?:(?:post )?count|frequency)$/,
  aliases: /^(?:alias|aliases|synonyms)$/,
  unused: /^(?:(?:tag )?id|translation|ips|)$/,
};
const TITLE_OF_TAGS = /^(?:tag|keyword|post count)/;
/** WD14 lists its four ratings, such as `general`, among the tags. */
const RATING = '9';
/** With three columns, only this many rows in falling order tell a list from any table of numbers. */
const MANY_ROWS = 20;
const LONGEST_KEYWORD_WORDS = 6;

const nameOf = (path: string) => path.replace(/^.*[\\/]/, '');
const isMostly = <T>(values: T[], test: (value: T) => boolean) =>
  values.filter(test).length > values.length / 2;

/** For a file that is no sidecar and no table of captions. `head` is its first 8 KB. */
export function mayBeTagList(path: string, head: string): boolean {
  const name = nameOf(path);
  if (/\.csv$/i.test(name)) return columnsOf(name, head) !== undefined;
  if (!/\.txt$/i.test(name) || !LIST_NAME.test(name) || !isCaptionName(name)) return false;
  const tags = readOutline(head).map(({ tag }) => tag);
  const isKeyword = (tag: string) => !tag.includes(',') && tag.split(' ').length <= LONGEST_KEYWORD_WORDS;
  return isMostly(tags, isKeyword) && !isOtherText(tags.join('\n'));
}

/** Undefined for any other file. */
export function parseTagList(path: string, text: string): Tag[] | undefined {
  checkRows(text);
  const head = text.slice(0, HEAD_CHARACTERS);
  if (!/\.csv$/i.test(path))
    return mayBeTagList(path, head) ? readOutline(stripVTControlCharacters(text)) : undefined;
  const columns = columnsOf(nameOf(path), head);
  return columns && parsedInTime(text, () => readTable(stripVTControlCharacters(text), columns));
}

/** One tag a line. Lightroom indents children, and writes `{a synonym}` and `[a mere heading]`. */
function readOutline(text: string): Tag[] {
  const tags: Tag[] = [];
  let last: Tag | undefined;
  for (const line of text.split(LINE_END).map((indented) => indented.trim())) {
    if (line === '' || line.startsWith('# ')) continue;
    if (/^\{.+\}$/.test(line)) last?.aliases.push(line.slice(1, -1));
    else if (/^\[.+\]$/.test(line)) last = undefined;
    else {
      last = { tag: line, aliases: [] };
      tags.push(last);
    }
  }
  return tags;
}

function readTable(text: string, columns: TagColumns): Tag[] {
  const tags: Tag[] = [];
  const hasRatings = columns.titled && columns.aliases < 0;
  for (const row of readGrid(text).rows.slice(columns.titled ? 1 : 0)) {
    const cell = (column: number) => (column < 0 ? '' : (row[column]?.trim() ?? ''));
    const [tag, count, aliases] = [cell(columns.tag), cell(columns.count), cell(columns.aliases)];
    if (tag === '' || (hasRatings && cell(columns.category) === RATING)) continue;
    tags.push({
      tag,
      count: /^\d+(?:\.0+)?$/.test(count) ? Number(count) : undefined,
      aliases: aliases.split(',').flatMap((alias) => alias.trim() || []),
    });
  }
  return tags;
}

function columnsOf(name: string, head: string): TagColumns | undefined {
  const rows = readGrid(head).rows.map((row) => row.map((cell) => cell.trim()));
  if (rows.length === 0) return undefined;
  const named = LIST_NAME.test(name);
  const titles = rows[0].map((title) => title.toLowerCase().replaceAll('_', ' '));
  const find = (pattern: RegExp) => titles.findIndex((title) => pattern.test(title));
  const [tag, category, count, aliases] = Object.values(TITLES).map(find);
  if (tag < 0 || /^\d+$/.test(titles[1] ?? '')) {
    return looksLikeTags(rows, named)
      ? { tag: 0, category: 1, count: 2, aliases: 3, titled: false }
      : undefined;
  }
  const allKnown = titles.every((title) => Object.values(TITLES).some((pattern) => pattern.test(title)));
  const aboutTags = find(TITLE_OF_TAGS) >= 0 && (count >= 0 || aliases >= 0);
  const isList = allKnown ? named || aboutTags : named && aboutTags && tag === 0;
  return isList ? { tag, category, count, aliases, titled: true } : undefined;
}

/** Whether rows with no titles are `tag,category,count,aliases`. The last row may be cut short. */
function looksLikeTags(rows: string[][], named: boolean): boolean {
  const isTagRow = ([tag, category = '', , aliases = '']: string[]) =>
    /\p{L}/u.test(tag) && !/\.\w{3,4}$/.test(tag) && /^\d{0,2}$/.test(category) && !/^[-\d.]+$/.test(aliases);
  if (!isMostly(rows, isTagRow)) return false;
  if (named) return true;
  const counted = rows.filter(([, category, count]) => /^\d+$/.test(category) && /^\d+$/.test(count));
  if (counted.length < Math.max(2, rows.length - 1)) return false;
  const falling = counted.slice(1, -1).every((row, at) => Number(row[2]) <= Number(counted[at][2]));
  const aliases = counted.map((row) => row[3]).filter(Boolean);
  if (new Set(aliases).size < 0.9 * aliases.length) return false;
  if (!isMostly(counted, ([tag]) => tag === tag.toLowerCase() && !/\d\d$/.test(tag))) return false;
  if (falling && counted.length >= MANY_ROWS && counted[0][2] !== counted[MANY_ROWS - 1][2]) return true;
  return counted.some((row) => row.length >= 4) && counted.some(([tag]) => tag.includes('_'));
}
