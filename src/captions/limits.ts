/** The sizes past which text is refused. docs/reference/limits.md has them all. */
import { getHeapStatistics } from 'node:v8';
import type { Caption } from './caption';

/** About 40,000 words. A long description or a list of 500 keywords takes under 10 KB. */
export const MAX_CAPTION_BYTES = 256 * 1024;
/** The most tagged pictures of a booru have a few thousand. */
const MAX_KEYWORDS = 10_000;
/** A sentence in a script that has neither stops nor spaces reads as one keyword. */
const MAX_KEYWORD_LENGTH = 10_000;
/** Of a query, a regular expression or a wildcard pattern. */
const MAX_PATTERN_LENGTH = 10_000;
/** Node's longest string has 536 million characters. */
export const MAX_TABLE_BYTES = 530_000_000;
export const MAX_TABLE_ROWS = 10_000_000;
/** Of JSON, XML, YAML and Markdown. Develop settings, the deepest that we have met, nest about ten deep. */
export const MAX_NESTING = 200;

/** The part of the heap that is kept for short-lived data and for everything else. */
const RESERVED_BYTES = 128 * 2 ** 20;
const NEGLIGIBLE_BYTES = 32 * 2 ** 20;

export const overLimit = (what: string, limit: number, unit: string) =>
  new Error(`${what} more than the limit of ${limit.toLocaleString('en')} ${unit}.`);

/** For a caption's text, before it is parsed. */
export function checkLength(length: number): void {
  if (length > MAX_CAPTION_BYTES) throw overLimit('The caption has', MAX_CAPTION_BYTES, 'characters');
}

export function checkKeywords(keywords: string[]): void {
  if (keywords.length > MAX_KEYWORDS) throw overLimit('The caption has', MAX_KEYWORDS, 'keywords');
  if (keywords.some(({ length }) => length > MAX_KEYWORD_LENGTH))
    throw overLimit('A keyword has', MAX_KEYWORD_LENGTH, 'characters');
}

export function checkPattern({ length }: string, kind = 'pattern'): void {
  if (length > MAX_PATTERN_LENGTH) throw overLimit(`The ${kind} has`, MAX_PATTERN_LENGTH, 'characters');
}

export function withinLimits<C extends Caption>(caption: C): C {
  checkKeywords(caption.keywords);
  checkLength([...caption.keywords, ...caption.sentences].reduce((sum, { length }) => sum + length, 0));
  return caption;
}

export class OverMemory extends Error {}

/** A full heap ends the process, and every other file with it, so a file that would fill it is refused first. */
export function checkMemory(bytes: number): void {
  if (bytes < NEGLIGIBLE_BYTES) return;
  const limit = getHeapStatistics().heap_size_limit;
  if (bytes + RESERVED_BYTES <= limit) return;
  const megabytes = (count: number) => `${Math.ceil(count / 2 ** 20).toLocaleString('en')} MB`;
  throw new OverMemory(
    `It would take more memory than the limit of ${megabytes(limit)}. ` +
      'Split it, or raise that with NODE_OPTIONS=--max-old-space-size.',
  );
}
