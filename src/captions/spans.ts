import type { Listing } from './listing';
import { readList } from './lists';
import { readPlainSpans, type Span } from './plain-spans';

export type { Span };

/** A caption's spans, and how they are listed if not plainly. */
export function readLayout(text: string): { spans: Span[]; listing?: Listing } {
  return readList(text) ?? { spans: readPlainSpans(text) };
}

export const readSpans = (text: string) => readLayout(text).spans;
