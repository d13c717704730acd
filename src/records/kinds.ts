import { mean } from '../math/index';
import type { FieldKind } from '../protocol/records';
import { type FieldValue, NO_NUMBER, numberOf, present } from './cells';
import { isDate } from './dates';

/** Whole numbers with no more values than this, each used a few times, are codes or grades. */
const MOST_CODES = 10;
const USES_OF_A_CODE = 4;
/** With fewer values than this, a column may be unique by chance. */
const ENOUGH = 20;
const ID_NAME = /(?:^|[\s_.-])(?:id|ID|Id|uuid|key|code|zip)$|[a-z](?:Id|ID)$/;
const COUNTER_NAME = /^(?:column 1|unnamed: 0|index|row|rownames|no\.?|#)$/i;
const UNSPACED_WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{1,3}/gu;

const shareOf = <T>(all: T[], test: (each: T) => boolean) => all.filter(test).length / all.length;
const wordsIn = (text: string) => text.replace(UNSPACED_WORD, ' w ').trim().split(/\s+/).length;
const meanWords = (texts: string[]) => mean(texts.map(wordsIn));
const textsOf = (cells: FieldValue[]) => cells.filter((cell) => typeof cell === 'string');

export const numbersIn = (cell: FieldValue) =>
  (typeof cell === 'string' ? cell.split(/[\s,;|]+/) : cell).map((member) => numberOf(member));

/** The character that separates the members of a column's lists, if there is one. */
export function separatorOf(cells: FieldValue[]): string | undefined {
  const texts = textsOf(cells);
  const shares = ['|', ';', ','].map((sign) => ({
    sign,
    share: shareOf(texts, (text) => text.includes(sign)),
  }));
  const [best] = shares.sort((a, b) => b.share - a.share);
  return best.share > 0 ? best.sign : undefined;
}

/** Members of lists recur, alone or in other places, as the parts of "Portland, OR" do not. */
function holdsLists(texts: string[]): boolean {
  const separator = separatorOf(texts);
  if (!separator) return false;
  const lists = texts.map((text) => present(text.split(separator)));
  const several = shareOf(lists, (list) => list.length > 1);
  if (meanWords(lists.flat()) > 3 || shareOf(texts, (text) => /[.!?]$/.test(text)) > 0.5) return false;
  if (separator !== ',' && several >= 0.2) return true;
  const firsts = new Set(lists.map(([first]) => first));
  const later = lists.flatMap((list) => list.slice(1));
  return (
    shareOf(later, (member) => firsts.has(member)) > 0.3 ||
    (several > 0.5 && later.length > 1.5 * lists.length)
  );
}

function holdsVectors(cells: FieldValue[]): boolean {
  const vectors = cells.slice(0, 200).map(numbersIn);
  const numeric = vectors.filter((vector) => vector.length > 1 && !vector.some(Number.isNaN));
  if (numeric.length < 0.7 * vectors.length) return false;
  if (numeric.some((vector) => !vector.every(Number.isInteger))) return true;
  return shareOf(numeric, ({ length }) => length === numeric[0].length) > 0.9;
}

function kindOfNumbers(name: string, cells: FieldValue[], numbers: number[]): FieldKind {
  if (!numbers.every(Number.isInteger)) return 'number';
  const distinct = new Set(numbers).size;
  const isUnique = distinct === numbers.length;
  if (isUnique && COUNTER_NAME.test(name)) return 'identifier';
  if (ID_NAME.test(name) || shareOf(textsOf(cells), (text) => /^0\d+$/.test(text)) > 0.02)
    return isUnique ? 'identifier' : 'category';
  return distinct <= MOST_CODES && numbers.length >= USES_OF_A_CODE * distinct ? 'category' : 'number';
}

/** What a user would take a column for, from the cells that are not missing. */
export function kindOf(name: string, cells: FieldValue[], decimalComma: boolean): FieldKind {
  const filled = cells.filter((cell) => typeof cell !== 'string' || !NO_NUMBER.test(cell));
  if (filled.length === 0) return 'category';
  const numbers = filled.map((cell) => numberOf(cell, decimalComma)).filter((each) => !Number.isNaN(each));
  if (numbers.length >= 0.8 * filled.length) return kindOfNumbers(name, filled, numbers);
  const texts = textsOf(filled);
  if (shareOf(texts, (text) => isDate(text) || !Number.isNaN(numberOf(text))) > 0.9) return 'category';
  if (holdsVectors(filled)) return 'vector';
  if (texts.length < 0.8 * filled.length || holdsLists(texts)) return 'set';
  const variety = new Set(texts).size / texts.length;
  const words = meanWords(texts);
  const isLong = texts.length >= ENOUGH;
  if (words >= 6 || (words >= 3 && variety > 0.5) || (isLong && words >= 1.5 && variety > 0.8)) return 'text';
  return isLong && variety > 0.98 ? 'identifier' : 'category';
}
