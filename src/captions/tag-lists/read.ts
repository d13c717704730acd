import { stripVTControlCharacters } from 'node:util';
import { checkRows } from '../tables/lines';
import { isCaptionName, isOtherText } from '../text/other-text';
import { parsedInTime } from '../time-limit';
import { columnsOf, isMostly, LIST_NAME } from './columns';
import { readOutline } from './outline';
import { readTable } from './table';
import type { TagReading } from './tag';

const HEAD_CHARACTERS = 8192;
const LONGEST_KEYWORD_WORDS = 6;

const nameOf = (path: string) => path.replace(/^.*[\\/]/, '');

/** For a file that is no sidecar and no table of captions. `head` is its first 8 KB. */
export function mayBeTagList(path: string, head: string): boolean {
  const name = nameOf(path);
  if (/\.csv$/i.test(name)) return columnsOf(name, head) !== undefined;
  if (!/\.txt$/i.test(name) || !LIST_NAME.test(name) || !isCaptionName(name)) return false;
  const tags = readOutline(head).tags.map(({ tag }) => tag);
  const isKeyword = (tag: string) => !tag.includes(',') && tag.split(' ').length <= LONGEST_KEYWORD_WORDS;
  return isMostly(tags, isKeyword) && !isOtherText(tags.join('\n'));
}

/** Undefined for any other file. */
export function parseTagList(path: string, text: string): TagReading | undefined {
  checkRows(text);
  const [name, head] = [nameOf(path), text.slice(0, HEAD_CHARACTERS)];
  if (!/\.csv$/i.test(name))
    return mayBeTagList(name, head) ? readOutline(stripVTControlCharacters(text)) : undefined;
  const columns = columnsOf(name, stripVTControlCharacters(head));
  return columns && parsedInTime(text, () => readTable(name, stripVTControlCharacters(text), columns));
}
