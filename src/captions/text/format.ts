import { parseCaption } from '../caption';
import { rewriteCaption } from '../edit/rewrite';
import { editOnlyCaption, type Format } from '../format';
import { checkKeywords, checkLength, MAX_CAPTION_BYTES, withinLimits } from '../limits';
import { cursorAt } from './cursor';
import { checkControls, checkStructured, isOtherText } from './other-text';
import { readSpans } from './spans';

/** A `.txt`, `.caption` or `.tags` sidecar. */
export const textFormat: Format = {
  kind: 'text',
  maxBytes: MAX_CAPTION_BYTES,

  read(text) {
    checkLength(text.length);
    const caption = parseCaption(text);
    if (!caption) for (const check of [checkControls, checkStructured]) check(text);
    return caption && { rows: [{ name: '', caption: withinLimits(caption) }] };
  },

  edit: (text, edits, { style }) =>
    editOnlyCaption(text, () => rewriteCaption(text, edits.get('') ?? [], style)),

  cursor(text, offset, style) {
    checkLength(text.length);
    if (isOtherText(text)) return undefined;
    const cursor = cursorAt(text, offset, style);
    checkKeywords([...cursor.keywords, cursor.typed]);
    return { ...cursor, name: '' };
  },

  mentions(text) {
    if (text.length > MAX_CAPTION_BYTES || isOtherText(text)) return [];
    return readSpans(text)
      .filter(({ isSentence }) => !isSentence)
      .map(({ text: keyword, start, end }) => ({ name: '', keyword, start, end }));
  },
};
