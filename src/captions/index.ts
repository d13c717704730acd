export { type Caption, MAX_CAPTION_BYTES, parseCaption } from './caption';
export { type Cursor, cursorAt } from './cursor';
export { editCaption } from './edit';
export { checkEncoding, decodeText, encodeText } from './encoding';
export { isCaptionName } from './other-text';
export { termMatcher } from './patterns';
export { sentenceTerms } from './sentence-terms';
export { type CaptionStyle, styleOf } from './style';
export { termOf } from './term';
