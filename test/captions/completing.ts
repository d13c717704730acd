import { styleOf } from '../../src/captions/index';
import { cursorBeforeSentence, insertionAt } from '../../src/captions/insertion';

const style = styleOf([]);

/** The text after a keyword is accepted at the `‸`, or nothing if none is offered there. */
export function completed(format, marked, keyword, saved = { keywords: [], sentences: [] }) {
  const [text, offset] = [marked.replace('‸', ''), marked.indexOf('‸')];
  const found = format.cursor(text, offset, style);
  const cursor = found && (cursorBeforeSentence(format, text, offset, style, found, saved) ?? found);
  const insertion = cursor && insertionAt(text, offset, cursor, { saved, isTerm: () => false });
  const spelt = insertion && cursor.escape(keyword);
  if (!spelt) return undefined;
  const { start, end, lead, trail } = insertion;
  if (start > offset || end < offset || text.slice(start, end).includes('\n'))
    throw new Error('The editor takes only a span that holds the cursor and stays on its line.');
  return text.slice(0, start) + lead + spelt + trail + text.slice(end);
}
