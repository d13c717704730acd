/** The marks that part a caption into chunks or regions. No keyword or sentence crosses one. */

export const MARK_WORD = /BREAK|ADD(?:BASE|COMM|COL|ROW)/;
export const BARRIER = new RegExp(String.raw`\|\|\||;;;|\b(?:${MARK_WORD.source})\b`);
