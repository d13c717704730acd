import { BARRIER } from '../../protocol/marks';
import { commonest } from '../grouping';
import type { ListStyle } from './list-style';
import { isOtherText } from './other-text';
import type { CaptionSpan } from './plain-spans';
import { readLayout } from './spans';

/** What a new caption, or one with a single keyword, follows. */
export interface CaptionStyle {
  separator: string;
  /** What comes after the last keyword: a line end, or nothing. */
  ending: string;
  /** How a new caption lists its keywords, if not plainly. */
  listing?: ListStyle;
}

export const LINE_END = /\r\n|\r|\n/;
const SEPARATOR = /[,，、،;；] ?/;

/** The separator between the text's own keywords: the last within a line, or else the last between lines. */
export function separatorOf(text: string, spans: CaptionSpan[]): string | undefined {
  let betweenLines: string | undefined;
  let besideMark: string | undefined;
  for (let index = spans.length - 1; index > 0; index--) {
    const [left, right] = [spans[index - 1], spans[index]];
    const gap = text.slice(left.end, right.start);
    if (left.isSentence && right.isSentence) continue;
    const mark = SEPARATOR.exec(gap)?.[0];
    const lineEnd = LINE_END.exec(gap)?.[0];
    if (BARRIER.test(gap)) {
      besideMark ??= /, ?/.exec(gap)?.[0];
      continue;
    }
    if (!lineEnd && mark) return mark;
    if (lineEnd && !left.isSentence && !right.isSentence) betweenLines ??= (mark ?? '') + lineEnd;
  }
  return besideMark ?? betweenLines;
}

/** The commonest style among neighbouring captions. */
export function styleOf(texts: Iterable<string>): CaptionStyle {
  const captions = [...texts].filter((text) => text.trim() && !isOtherText(text));
  const listings: (ListStyle | undefined)[] = [];
  const separators: string[] = [];
  for (const text of captions) {
    const { spans, listing } = readLayout(text);
    const separator = listing ? undefined : separatorOf(text, spans);
    if (separator) separators.push(separator);
    if (separator || listing) listings.push(listing);
  }
  const listing = commonest(listings, JSON.stringify)?.value;
  return {
    ...(listing && { listing }),
    separator: commonest(separators)?.value ?? ', ',
    ending:
      commonest(captions.map((text) => LINE_END.exec(text.slice(text.trimEnd().length))?.[0] ?? ''))?.value ??
      '',
  };
}
