import { isOtherText } from './other-text';
import { readSpans, type Span } from './spans';

/** In the file's order and spelling. */
export interface Caption {
  keywords: string[];
  sentences: string[];
  /** For each keyword, its path with `|` if it is hierarchical. The keyword itself is then the leaf. */
  paths?: (string | undefined)[];
}

export const isCaptioned = ({ keywords, sentences }: Caption) => keywords.length + sentences.length > 0;

/** Undefined for a text that is no caption, which must be neither learned from nor written to. */
export function parseCaption(text: string): Caption | undefined {
  return isOtherText(text) ? undefined : captionOf(readSpans(text));
}

export function captionOf(spans: Span[]): Caption {
  const caption: Caption = { keywords: [], sentences: [] };
  for (const span of spans) (span.isSentence ? caption.sentences : caption.keywords).push(span.text);
  return caption;
}
