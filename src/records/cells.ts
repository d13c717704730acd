import { NUMBER } from '../captions/text/other-text';
import { dateOf } from './dates';

/** A value as text, or a list of them. */
export type FieldValue = string | string[];

const MISSING = /^(?:|na|n\/a|#n\/a|<na>|null|nan|nat|\?|\\n)$/i;
/** These mean "missing" among numbers and lists, but may be a category. */
export const NO_NUMBER = /^(?:none|nil|missing|unknown|[-–—.]+|[-+]?inf(?:inity)?)$/i;
const UNIT = /^[$€£¥]\s?|\s?[%€£]$/g;
const GROUPED_BY_COMMAS = /^[-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$/;
const DECIMAL_COMMA = /^[-+]?(?:\d+|[1-9]\d{0,2}(?:[.\s]\d{3})+)(?:,\d+)?(?:e[-+]?\d+)?$/i;
const BRACKETED = /^\[(.*)\]$/s;
const MEMBER = /"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|[^,;\s][^,;]*/g;
/** Squares of larger numbers overflow. */
const LARGEST = 1e100;

const isMissing = (text: string) => MISSING.test(text);
export const present = (members: string[]) =>
  members.map((member) => member.trim()).filter((member) => !isMissing(member));

/** Undefined for a missing value. A list may be spelled as in JSON, Python or NumPy. */
export function cellOf(saved: unknown): FieldValue | undefined {
  if (saved === undefined || saved === null) return undefined;
  const cell = Array.isArray(saved) ? saved.map(String) : listOrText(String(saved).trim());
  if (typeof cell === 'string') return isMissing(cell) ? undefined : cell;
  return cell.every((member) => isMissing(member.trim())) ? undefined : cell;
}

function listOrText(text: string): FieldValue {
  const inside = BRACKETED.exec(text)?.[1];
  if (inside === undefined) return text;
  if (/^[-+\d.e\s]+$/.test(inside)) return inside.trim().split(/\s+/);
  return Array.from(inside.matchAll(MEMBER), ([unquoted, double, single]) =>
    (double ?? single ?? unquoted.trim()).replace(/\\(?:u([\da-f]{4})|(["'\\/]))/gi, (_, code, sign) =>
      code ? String.fromCharCode(Number.parseInt(code, 16)) : sign,
    ),
  );
}

/** NaN for what is no number. */
export function numberOf(cell: FieldValue | undefined, decimalComma = false): number {
  if (typeof cell !== 'string') return Number.NaN;
  let text = cell;
  if (decimalComma || !NUMBER.test(text)) {
    text = text.normalize('NFKC').trim().replace(UNIT, '').replace('−', '-');
    if (decimalComma && DECIMAL_COMMA.test(text)) text = text.replace(/[.\s]/g, '').replace(',', '.');
    else if (GROUPED_BY_COMMAS.test(text)) text = text.replaceAll(',', '');
    if (!NUMBER.test(text)) return Number.NaN;
  }
  return Math.abs(Number(text)) < LARGEST ? Number(text) : Number.NaN;
}

/** Whether a column's commas are decimal marks. `preferred` decides if all could be thousands separators. */
export function hasDecimalCommas(cells: FieldValue[], preferred: boolean): boolean {
  const texts = cells.flatMap((cell) => (cell.includes(',') ? String(cell).replace(UNIT, '') : []));
  const decimal = texts.filter((text) => DECIMAL_COMMA.test(text));
  return (
    2 * decimal.length > texts.length && (preferred || !decimal.every((text) => GROUPED_BY_COMMAS.test(text)))
  );
}

/** Where a category stands among the others, if it is a number or a date such as 2024-05-31. Otherwise NaN. */
export function positionOf(text: string): number {
  const number = numberOf(text);
  return Number.isNaN(number) ? dateOf(text) : number;
}
