import { attempt } from './attempt';
import { checkMemory, MAX_NESTING, overLimit } from './limits';

/** A string that is never closed takes the rest, so that no text is scanned twice. */
export const JSON_STRING_TOKEN = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"?`;
const STRING_OR_NAN = new RegExp(`${JSON_STRING_TOKEN}|NaN|-?Infinity`, 'gs');

/** Measured on COCO: a parsed object, and what is made of it. */
const BYTES_AN_OBJECT = 500;
const BYTES_A_VALUE = 24;

/** Python writes NaN and Infinity, which JSON lacks. */
export function withoutNaN(text: string, standIn: (word: string) => string): string {
  if (!text.includes('NaN') && !text.includes('Infinity')) return text;
  return text.replace(STRING_OR_NAN, (word) => (word[0] === '"' ? word : standIn(word)));
}

/** `JSON.parse` has no limits of its own, and whatever walks its result would run out of stack. */
function checkShape(text: string): void {
  let [depth, objects, values, inString] = [0, 0, 0, false];
  for (let at = 0; at < text.length; at++) {
    const mark = text[at];
    if (mark === '"') inString = !inString;
    else if (inString) at += Number(mark === '\\');
    else if (mark === ',') values++;
    else if (mark === '}' || mark === ']') depth--;
    else if (mark === '{' || mark === '[') {
      objects += mark === '{' ? 1 : 0.1;
      if (++depth > MAX_NESTING) throw overLimit('The JSON nests', MAX_NESTING, 'levels');
    }
  }
  checkMemory(2 * text.length + BYTES_AN_OBJECT * objects + BYTES_A_VALUE * values);
}

/** Undefined for a text that is not JSON. Throws for one past a limit. */
export function parseJson(text: string): unknown {
  if (text.length > MAX_NESTING) checkShape(text);
  return attempt(() => JSON.parse(text)) ?? attempt(() => JSON.parse(withoutNaN(text, () => 'null')));
}
