import { attempt } from '../../captions/attempt';
import { isKeyword, readSequence } from '../../captions/edit/sequence';
import { type Caption, editCaption, styleOf } from '../../captions/index';
import { COMMA } from '../../captions/text/pieces';

export const oneLine = (text: string) => text.replace(/\s*[\r\n\u2028\u2029]\s*/g, ' ').trim();

/** Keywords, then sentences. Undefined if a keyword would read as something else. */
function fromFields({ keywords, sentences }: Caption): string | undefined {
  return attempt(() =>
    editCaption('', [{ set: { keywords, sentences: sentences.map(oneLine) } }], styleOf([])),
  );
}

/**
 * The caption as it is written, for a trainer to read. Only a list that trainers cannot split, such as one of
 * hashtags or with a keyword a line, gets commas. Undefined if no text reads back as the caption.
 */
export function captionLine(caption: Caption): string | undefined {
  const { written, keywords } = caption;
  if (written === undefined) return fromFields(caption);
  const { parts, listing, separator = ',' } = readSequence(written);
  if (parts.every(isKeyword) && !written.includes(';;;') && (listing || !COMMA.test(separator)))
    return fromFields(caption) ?? written;
  const isSplit = (keyword: string) => COMMA.test(keyword) && !parts.some(({ text }) => text === keyword);
  return keywords.some(isSplit) ? undefined : written;
}
