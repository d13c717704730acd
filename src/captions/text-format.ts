import { MAX_CAPTION_BYTES, parseCaption } from './caption';
import { cursorAt, escapeAt } from './cursor';
import { rewriteCaption } from './edit';
import type { Edited, Format } from './format';
import { isOtherText } from './other-text';
import { readSpans } from './spans';

/** A `.txt`, `.caption` or `.tags` sidecar. */
export const textFormat: Format = {
  kind: 'text',
  maxBytes: MAX_CAPTION_BYTES,

  read(text) {
    const caption = parseCaption(text);
    return caption && { rows: [{ name: '', caption }] };
  },

  edit(text, edits, { style }) {
    const edited: Edited = { text, changed: new Map(), refused: new Map() };
    try {
      const result = rewriteCaption(text, edits.get('') ?? [], style);
      if (result) {
        edited.text = result.text;
        edited.changed.set('', result.caption);
      }
    } catch (error) {
      edited.refused.set('', (error as Error).message);
    }
    return edited;
  },

  cursor(text, offset, style) {
    if (isOtherText(text)) return undefined;
    const cursor = cursorAt(text, offset, style);
    return { ...cursor, name: '', escape: cursor.inSentence ? (word) => word : escapeAt(text, cursor.start) };
  },

  mentions(text) {
    if (isOtherText(text)) return [];
    return readSpans(text)
      .filter(({ isSentence }) => !isSentence)
      .map(({ text: keyword, start, end }) => ({ name: '', keyword, start, end }));
  },
};
