import type { Splice } from '../splice';

/** How a text is escaped where it stands: in a JSON or Python string, or between a CSV cell's quotes. */
export interface Spelling {
  escapes: RegExp;
  read(sequence: string): string;
  write(text: string): string;
}

const CONTROLS: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' };

export const PLAIN: Spelling = { escapes: /(?!)/g, read: String, write: String };

export const DOUBLED_QUOTES: Spelling = {
  escapes: /""/g,
  read: () => '"',
  write: (text) => text.replaceAll('"', '""'),
};

export const JSON_STRING: Spelling = {
  escapes: /\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|U000[\da-fA-F]{5}|["'\\/bfnrt])/g,
  read: (sequence) =>
    sequence.length > 2
      ? String.fromCodePoint(Number.parseInt(sequence.slice(2), 16))
      : (CONTROLS[sequence.charAt(1)] ?? sequence.charAt(1)),
  write: (text) => JSON.stringify(text).slice(1, -1),
};

export const SINGLE_QUOTED: Spelling = {
  ...JSON_STRING,
  write: (text) => JSON_STRING.write(text).replaceAll('\\"', '"').replaceAll("'", "\\'"),
};

/** A text as it is spelt, and where that starts in the text around it. */
export interface Passage {
  raw: string;
  start: number;
  spelling: Spelling;
}

export function textOf({ raw, spelling }: Passage): string {
  return spelling === PLAIN ? raw : raw.replace(spelling.escapes, spelling.read);
}

/** From an index in the passage's text to an offset in the text around it. */
export function offsetOf({ raw, start, spelling }: Passage, index: number): number {
  let offset = index;
  if (spelling === PLAIN) return start + offset;
  for (const { 0: sequence, index: at } of raw.matchAll(spelling.escapes)) {
    if (at >= offset) break;
    offset += sequence.length - spelling.read(sequence).length;
  }
  return start + offset;
}

/** The reverse of `offsetOf`. Undefined outside the passage, and in the middle of an escape. */
export function indexAt(passage: Passage, offset: number): number | undefined {
  const length = offset - passage.start;
  if (length < 0 || length > passage.raw.length) return undefined;
  const index = textOf({ ...passage, raw: passage.raw.slice(0, length) }).length;
  return offsetOf(passage, index) === offset ? index : undefined;
}

export function rewrite(passage: Passage, content: string): Splice {
  return { start: passage.start, end: passage.start + passage.raw.length, text: respell(passage, content) };
}

/** Spells a new text for the passage. Each character keeps the escape that it has there, or its lack of one. */
export function respell(passage: Passage, text: string): string {
  const { raw, start, spelling } = passage;
  if (spelling === PLAIN) return text;
  const old = textOf(passage);
  const shorter = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === text[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  if (/[\ud800-\udbff]/.test(text.charAt(head - 1))) head--;
  if (/[\udc00-\udfff]/.test(text.charAt(text.length - tail))) tail--;

  const known = new Map(raw.match(spelling.escapes)?.map((sequence) => [spelling.read(sequence), sequence]));
  const middle = [...text.slice(head, text.length - tail)].map((character) => {
    const units = character.split('').map((unit) => known.get(unit));
    return units.includes(undefined) ? spelling.write(character) : units.join('');
  });
  const result =
    raw.slice(0, offsetOf(passage, head) - start) +
    middle.join('') +
    raw.slice(offsetOf(passage, old.length - tail) - start);
  // A lone backslash that was kept could make an escape with what now follows it.
  return textOf({ ...passage, raw: result }) === text ? result : spelling.write(text);
}
