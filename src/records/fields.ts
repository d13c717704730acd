import { tally } from '../captions/grouping';
import { termOf } from '../captions/term';
import { sentenceTerms, sentenceWords } from '../captions/text/sentence-terms';
import type { FieldKind } from '../protocol/records';
import { type FieldValue, hasDecimalCommas, NO_NUMBER, numberOf, present } from './cells';
import { kindOf, numbersIn, separatorOf } from './kinds';

/** Values are by row, and undefined where missing. */
export interface TermField {
  name: string;
  kind: Exclude<FieldKind, NumericField['kind']>;
  values: (string[] | undefined)[];
  /** A text field's stop words count as evidence, but are not listed or suggested. */
  stopWords?: Set<string>;
}

/** A number is a vector of one dimension. */
export interface NumericField {
  name: string;
  kind: 'number' | 'vector';
  values: (number[] | undefined)[];
  dimensions: number;
}

export type RecordField = TermField | NumericField;

/** How many rows are read to tell the language of a text column. */
const LANGUAGE_SAMPLE = 2000;

export const isNumeric = (field: RecordField): field is NumericField => 'dimensions' in field;

export const filledRows = ({ values }: RecordField) =>
  Int32Array.from(values.keys()).filter((row) => values[row]);

/** One coordinate of every row, with NaN where the value is missing. */
export const columnOf = ({ values }: NumericField, axis = 0) =>
  Float64Array.from(values, (vector) => vector?.[axis] ?? Number.NaN);

/** Case tells short codes apart, such as the genotypes `Aa` and `AA`. */
const keyOf = (spelling: string) => (spelling.length > 2 ? termOf(spelling) : spelling);

/** The commonest first. */
export function rankedTally<T>(all: Iterable<T>): Map<T, number> {
  return new Map([...tally(all)].sort((a, b) => b[1] - a[1]));
}

/** Gives each term the spelling that the column uses most. */
function respelled(lists: string[][]): string[][] {
  const byKey = new Map<string, string>();
  const usual = new Map<string, string>();
  for (const spelling of rankedTally(lists.flat()).keys()) {
    // A spreadsheet saves the code 4 as 4.0 in a column with gaps.
    const plain = spelling.replace(/^(-?\d+)\.0$/, '$1');
    const key = keyOf(plain);
    if (!byKey.has(key)) byKey.set(key, spelling);
    usual.set(spelling, byKey.get(key) ?? spelling);
  }
  return lists.map((list) => list.map((spelling) => usual.get(spelling) ?? spelling));
}

function termsOf(
  kind: TermField['kind'],
  cells: (FieldValue | undefined)[],
  filled: FieldValue[],
): string[][] {
  if (kind === 'text') return cells.map((cell = '') => sentenceWords([cell].flat().join(' ')));
  const separator = kind === 'set' && separatorOf(filled);
  return respelled(
    cells.map((cell = []) => {
      if (typeof cell !== 'string') return present(cell);
      return separator ? present(cell.split(separator)) : [cell];
    }),
  );
}

/** The whole column shows its language better than any one cell. */
function stopWordsIn(values: TermField['values']): Set<string> {
  const words = new Set(values.flatMap((list = []) => list));
  const sample = values.slice(0, LANGUAGE_SAMPLE).flat();
  for (const term of sentenceTerms([...sample, ...words].join(' '))) words.delete(term);
  return words;
}

/** Reads a column as the `stated` kind, or else as the one that its cells point to. */
export function fieldOf(
  name: string,
  cells: (FieldValue | undefined)[],
  settings: { stated?: FieldKind; prefersDecimalComma: boolean; fault(row: number, message: string): void },
): RecordField {
  const filled = cells.filter((cell) => cell !== undefined);
  const decimalComma = hasDecimalCommas(filled, settings.prefersDecimalComma);
  const kind = settings.stated ?? kindOf(name, filled, decimalComma);
  if (kind !== 'number' && kind !== 'vector') {
    const values = termsOf(kind, cells, filled).map((terms) => (terms.length > 0 ? terms : undefined));
    return { name, kind, values, ...(kind === 'text' && { stopWords: stopWordsIn(values) }) };
  }
  const read = cells.map((cell) => {
    if (cell === undefined || (typeof cell === 'string' && NO_NUMBER.test(cell))) return undefined;
    return kind === 'number' ? [numberOf(cell, decimalComma)] : numbersIn(cell);
  });
  const [dimensions = 1] = rankedTally(read.flatMap((vector) => vector?.length ?? [])).keys();
  const wanted = kind === 'number' ? 'a number' : `a list of ${dimensions} numbers`;
  const values = read.map((vector, row) => {
    if (!vector || (vector.length === dimensions && !vector.some(Number.isNaN))) return vector;
    settings.fault(row, `"${name}" is not ${wanted}, and counts as missing.`);
    return undefined;
  });
  return { name, kind, values, dimensions };
}
