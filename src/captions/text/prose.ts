import { stripVTControlCharacters } from 'node:util';
import { MARK_WORD } from '../../protocol/marks';
import { readPieces } from './pieces';

/** What XML cannot hold, what reorders a line, and what a decoder leaves of broken bytes. */
const UNSEEN = /[\p{Cs}\u200b\u202a-\u202e\u2066-\u2069\ufffd-\uffff]/gu;
/** A spreadsheet takes these signs for a formula, and a reader of captions some of them for a bullet. */
const OPENING_SIGNS = /^[ =+\-@＝＋－＠*•,;]+/;
const MARK_WORDS = new RegExp(String.raw`\b(?:${MARK_WORD.source})\b`, 'g');

/**
 * A model's text as one line that means nothing but its words, to trainers, to spreadsheets and to us. Its marks,
 * choices and hashtags become plain punctuation.
 */
export function asProse(text: string): string {
  const line = stripVTControlCharacters(text)
    .replace(UNSEEN, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/\|+/g, '/')
    .replaceAll('{', '(')
    .replaceAll('}', ')')
    .replace(/([;；])\1+/g, '$1')
    // Where semicolons part a spreadsheet's cells, a formula may begin after one.
    .replace(/;(?="*[=+\-@])/g, '; ')
    .replace(OPENING_SIGNS, '')
    .replace(/(?<!\S)#+(?=\p{L})/gu, '')
    .trim();
  const hasMark = readPieces(`x, ${line}, x`).some(({ after }) => after === 'barrier');
  return hasMark ? line.replace(MARK_WORDS, (word) => word.toLowerCase()) : line;
}
