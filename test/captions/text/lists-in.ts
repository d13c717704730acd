import { parseCaption } from '../../../src/captions/index';

/** The keywords and the sentences of a text, or undefined if it is no caption. */
export function listsIn(text) {
  const caption = parseCaption(text);
  return caption && { keywords: caption.keywords, sentences: caption.sentences };
}
