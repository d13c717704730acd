import type { Words } from '../protocol/editing';

/** A whole caption on one line, for people. */
export function captionLine({ sentences, keywords }: Words): string {
  return [...sentences.map((sentence) => `"${sentence}"`), ...keywords].join(', ');
}
