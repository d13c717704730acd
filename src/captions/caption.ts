import { packedProseOf } from './packed-prose';
import { termOf } from './term';
import { ENDS_IN_STOP, stopAfter, UNSPACED } from './text/grammar';
import { isOtherText } from './text/other-text';
import type { CaptionSpan } from './text/plain-spans';
import { readSpans } from './text/spans';

/** One ordered text, which `textOf` gives. Its keywords and sentences are in the file's order and spelling. */
export interface Caption {
  keywords: string[];
  sentences: string[];
  /** For each keyword, its path with `|` if it is hierarchical. The keyword itself is then the leaf. */
  paths?: (string | undefined)[];
  /** The text with its order, marks and line ends. Absent where it is just the keywords, then the sentences. */
  written?: string;
}

/** It decodes nothing, and so suits a pass over all items. */
export const hasSentences = (caption: Caption) =>
  packedProseOf(caption)?.hasSentences ?? caption.sentences.length > 0;

export const isCaptioned = (caption: Caption) => caption.keywords.length > 0 || hasSentences(caption);

/** One text after another, with neither a comma after a stop nor one sentence running into the next. */
function joined(left: string, right: string, isProse: boolean): string {
  if (left === '' || right === '') return left + right;
  const space = UNSPACED.test(left.slice(-2)) && isProse ? '' : ' ';
  const isClosed = ENDS_IN_STOP.test(left) || left.endsWith(',');
  return left + (isClosed ? '' : isProse ? stopAfter(left) : ',') + space + right;
}

function plainText({ keywords, sentences }: Caption): string {
  const prose = sentences.reduce((text, sentence) => joined(text, sentence, true), '');
  return [keywords.join(', '), prose].filter(Boolean).join(', ');
}

/** The caption as it is written. */
export const textOf = (caption: Caption) => caption.written ?? plainText(caption);

/** What views show of a caption. */
export const wordsOf = (caption: Caption) => ({
  keywords: caption.keywords,
  sentences: caption.sentences,
  text: textOf(caption),
});

/** A caption with the text that it was read from. */
export function writtenAs(caption: Caption, text: string): Caption {
  const written = text.trim();
  return isCaptioned(caption) && written !== plainText(caption) ? { ...caption, written } : caption;
}

/** Undefined for a text that is no caption, which must be neither learned from nor written to. */
export function parseCaption(text: string): Caption | undefined {
  return isOtherText(text) ? undefined : writtenAs(captionOf(readSpans(text)), text);
}

export function captionOf(spans: Pick<CaptionSpan, 'text' | 'isSentence'>[]): Caption {
  const caption: Caption = { keywords: [], sentences: [] };
  for (const span of spans) (span.isSentence ? caption.sentences : caption.keywords).push(span.text);
  return caption;
}

/** What a caption says that another does not. */
function beyond(caption: Caption, other: Caption): Caption {
  const terms = new Set(other.keywords.map(termOf));
  const keywords = caption.keywords.filter((keyword) => !terms.has(termOf(keyword)));
  const sentences = caption.sentences.filter((sentence) => !other.sentences.includes(sentence));
  const isWhole = keywords.length + sentences.length === caption.keywords.length + caption.sentences.length;
  return isWhole ? caption : { keywords, sentences };
}

/** The text of a caption that is kept in several places: one after another, without what they say twice. */
export function joinedText(captions: Caption[]): string {
  let whole: Caption = { keywords: [], sentences: [] };
  for (const next of captions) {
    const more = beyond(next, whole);
    if (!isCaptioned(more)) continue;
    const isProse = whole.sentences.length > 0 && textOf(more).startsWith(more.sentences[0] ?? '\0');
    whole = isCaptioned(beyond(whole, next))
      ? {
          keywords: [...whole.keywords, ...more.keywords],
          sentences: [...whole.sentences, ...more.sentences],
          written: joined(textOf(whole), textOf(more), isProse),
        }
      : next;
  }
  return textOf(whole);
}
