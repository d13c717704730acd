import { tableFormatOf } from '../../../src/captions/tables';
import { completed } from '../completing';

export const style = { separator: ', ', ending: '\n' };

/** Each name's keywords, then its sentences in angle brackets. */
export function read(path, text) {
  const rows = tableFormatOf(path).read(text)?.rows;
  return (
    rows &&
    Object.fromEntries(
      rows.map(({ name, caption }) => [
        name,
        [...caption.keywords, ...caption.sentences.map((s) => `<${s}>`)],
      ]),
    )
  );
}

export function edit(path, text, edits) {
  const steps = new Map(Object.entries(edits).map(([name, step]) => [name, [step]]));
  return tableFormatOf(path).edit(text, steps, { style });
}

/** The text after a completion at the `‸`. */
export function complete(path, marked, keyword) {
  return completed(tableFormatOf(path), marked, keyword);
}
