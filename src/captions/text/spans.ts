import type { ListStyle } from './list-style';
import { readList } from './lists';
import { type CaptionSpan, readPlainSpans } from './plain-spans';

export type { CaptionSpan };

/** A caption's spans, and how they are listed if not plainly. */
export function readLayout(text: string): { spans: CaptionSpan[]; listing?: ListStyle } {
  return readList(text) ?? { spans: readPlainSpans(text) };
}

export const readSpans = (text: string) => readLayout(text).spans;
