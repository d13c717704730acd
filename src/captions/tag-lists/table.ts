/** Reads the rows of a CSV file of tags, aliases or implications. */
import { endOf, readFields } from '../tables/csv/fields';
import { lineCounter, lineEnd, nextLine } from '../tables/lines';
import { unrememberedTermOf } from '../term';
import { isMostly, type TagColumns } from './columns';
import { categoryNames, isBooruCategory, isNumbered, RATING } from './numbering';
import type { Tag, TagReading } from './tag';

interface TagRow {
  cells: string[];
  start: number;
  /** The cell whose quote is never closed. */
  unclosed?: number;
}

/** Of a list without titles. The fifth may hold implications, or a translation. */
const USUAL_COLUMNS = 4;
/** A spreadsheet may have added decimals, an exponent or marks between the thousands. */
const COUNT = /^-?\d+(?:\.\d+)?(?:e\+?\d+)?$/i;
const THOUSANDS = /^\d{1,3}(?:[,.\s']\d{3})+$/;
/** Not every bar or semicolon parts two names: `:|` and `steins;gate` are tags. */
const BETWEEN_NAMES = /[,，]|(?<=[\p{L}\p{N})]) ?(?:\| ?|; )(?=[\p{L}\p{N}])/u;
/** e621 bans a word by making it an alias of such a tag, which nobody wants in its place. */
const BANNING_TAG = /^invalid_|_\(disambiguation\)$/;

function rowsIn(text: string, { delimiter, first, titled }: TagColumns): TagRow[] {
  const rows: TagRow[] = [];
  for (let start = 0; start < text.length; ) {
    let end = lineEnd(text, start);
    const line = text.slice(start, end);
    const row: TagRow = { cells: line.split(delimiter), start };
    if (line.includes('"')) {
      const fields = readFields(text, start, { delimiter, hasQuoting: true });
      row.cells = fields.map((field) => field.text);
      if (fields.at(-1)?.isUnclosed) row.unclosed = fields.length - 1;
      end = endOf(fields);
    }
    row.cells = row.cells.map((cell) => cell.trim());
    if (row.cells.some(Boolean) && !/^(?:# |```)/.test(line)) rows.push(row);
    start = nextLine(text, end);
  }
  const top = rows.findIndex(({ cells }) => cells[0] === first[0]);
  return rows.slice(Math.max(0, top) + Number(titled));
}

const namesIn = (cell: string) =>
  cell === '' ? [] : cell.split(BETWEEN_NAMES).flatMap((name) => name.trim() || []);

function countIn(cell: string): number | undefined {
  if (THOUSANDS.test(cell)) return Number(cell.replace(/\D/g, ''));
  return COUNT.test(cell) ? Number(cell) : undefined;
}

/** Reads a cell of implications. Only the list's own tags tell whether a space or a semicolon parts two of them. */
function impliedReader(rows: TagRow[], column: number) {
  let terms: Set<string> | undefined;
  const isTag = (name: string) => {
    terms ??= new Set(rows.map(({ cells }) => unrememberedTermOf(cells[column] ?? '')));
    return terms.has(unrememberedTermOf(name));
  };
  const impliedIn = (cell: string) => {
    if (!/[\s,，;|]/.test(cell) || isTag(cell)) return cell ? [cell] : [];
    return namesIn(cell).flatMap((name) => {
      const parts = name.split(name.includes(';') ? ';' : ' ');
      return !isTag(name) && parts.every((part) => isTag(part) || /\w_\w/.test(part)) ? parts : name;
    });
  };
  return { isTag, impliedIn };
}

export function readTable(name: string, text: string, columns: TagColumns): TagReading {
  if (columns.tag < 0)
    return { tags: [], faults: ['Put “aliases” or “implications” in its name, to say which it holds.'] };
  const rows = rowsIn(text, columns);
  const { isTag, impliedIn } = impliedReader(rows, columns.tag);
  const { hasOnlyRules, titled } = columns;
  const filledIn = (column: number) => rows.map(({ cells }) => cells[column]).filter(Boolean);
  let { implies } = columns;
  let width = titled ? columns.first.length : hasOnlyRules ? 2 : USUAL_COLUMNS;
  if (!titled && !hasOnlyRules) {
    const fifths = rows.filter(({ cells }) => cells[width] && cells[width] !== cells[0]);
    if (isMostly(fifths, ({ cells }) => impliedIn(cells[width]).some(isTag))) implies = width++;
    while (isMostly(rows, ({ cells }) => cells.length > width)) width++;
  }
  const categoryCells = filledIn(columns.category);
  const categories = categoryNames(name, new Set(categoryCells));
  const areNumbered = isMostly(categoryCells, isNumbered);
  const areCounted = isMostly(filledIn(columns.count), (cell) => countIn(cell) !== undefined);

  const tags: Tag[] = [];
  const faults: string[] = [];
  const lineAt = lineCounter(text);
  for (const { cells, start, unclosed } of rows) {
    const cell = (column: number) => (column < 0 || column === unclosed ? '' : (cells[column] ?? ''));
    const [tag, category, count] = [cell(columns.tag), cell(columns.category), countIn(cell(columns.count))];
    let fault: string | undefined;
    if (unclosed !== undefined) fault = 'has a quote that is never closed';
    else if (tag === '' || (hasOnlyRules && !titled && cells.length < 2)) fault = 'lacks a tag';
    else if (cells.findLastIndex(Boolean) >= width)
      fault = `has more than ${width} cells. Put quotes around a cell that has several names`;
    else if (areNumbered && category !== '' && !isNumbered(category) && !isBooruCategory(category))
      fault = 'has a category that is no number';
    else if (areCounted && count === undefined && cell(columns.count) !== '')
      fault = 'has a count that is no number';
    else if (columns.status >= cells.length) fault = 'lacks its status';
    if (fault) faults.push(`Line ${lineAt(start)} ${fault}.`);
    if (columns.status >= 0 && cell(columns.status).toLowerCase() !== 'active') continue;
    // The other cells of a broken line may be out of place, and so make no rules.
    if (fault && tag !== '' && !hasOnlyRules) tags.push({ tag, aliases: [] });
    if (fault) continue;

    const aliases = BANNING_TAG.test(tag) ? [] : namesIn(cell(columns.aliases));
    const row: Tag = { tag, count, aliases, category: categories.get(category) };
    if (isNumbered(category)) row.categoryNumber = Number(category);
    if (cell(implies) !== '') row.implies = impliedIn(cell(implies));
    if (hasOnlyRules || (row.category === RATING && isNumbered(category))) row.isRule = true;
    tags.push(row);
  }
  return { tags, faults };
}
