/** Applies edits to a table's rows, cell by cell. */

import { distribute } from '../edit/distribute';
import type { CaptionEdit, Edited, WantedCaption } from '../format';
import { applySplices, type Splice } from '../splice';
import { termOf } from '../term';
import type { CaptionStyle } from '../text/style';
import { captionOfCells, checkedCaption, readList, takesKeywords } from './cell-parts';
import { type ColumnStyle, columnStyleOf, editCell } from './edit-cell';
import type { Cell, Table, TableRecord } from './table';

/** The last cell that has sentences, or else a field for them before a text. */
function sentenceCell(cells: Cell[]): Cell {
  const cell =
    cells.findLast((each) => captionOfCells([each]).sentences.length > 0) ??
    cells.find(({ meaning }) => meaning === 'sentence') ??
    cells.find(({ meaning }) => meaning === 'text');
  if (cell) return cell;
  throw new Error('This file has no place for sentences, only for keywords. Keep sentences in a sidecar.');
}

/** The cells of a row, each with its portion of a whole new caption. */
function splitAmongCells(
  cells: Cell[],
  wanted: WantedCaption,
  keywordCell: (cells: Cell[]) => Cell,
): [Cell, WantedCaption][] {
  const captions = cells.map((cell) => captionOfCells([cell]));
  const portions = distribute(captions, wanted, (kind) => [
    cells.indexOf(kind === 'keywords' ? keywordCell(cells) : sentenceCell(cells)),
  ]);
  return cells.map((cell, place) => {
    const { keywords, sentences } = portions[place];
    const holdsOneText = cell.meaning === 'sentence' && !readList(cell.content);
    return [cell, { keywords, sentences: holdsOneText && sentences ? [sentences.join(' ')] : sentences }];
  });
}

const HABIT_SAMPLE = 200;

export function recordsByName({ records }: Table): Map<string, TableRecord[]> {
  const groups = new Map<string, TableRecord[]>();
  for (const record of records) {
    const group = groups.get(record.name);
    if (group) group.push(record);
    else groups.set(record.name, [record]);
  }
  return groups;
}

function columnHabits({ records }: Table, style: CaptionStyle): (column: string) => ColumnStyle {
  const habits = new Map<string, ColumnStyle>();
  return (column) => {
    let habit = habits.get(column);
    if (!habit) {
      const isFilled = (cell: Cell) => cell.column === column && cell.content.trim() !== '';
      const sample = records.filter(({ cells }) => cells.some(isFilled)).slice(-HABIT_SAMPLE);
      // Only a placed cell has a JSON array's own spacing.
      habit = columnStyleOf(
        sample.flatMap((record) => record.place().cells.filter(isFilled)),
        style,
      );
      habits.set(column, habit);
    }
    return habit;
  };
}

/** A keyword field before a text, and one in use before an empty one. */
function keywordCell(cells: Cell[]): Cell {
  const open = cells.filter(takesKeywords);
  const fields = open.filter(({ meaning }) => meaning !== 'text');
  const choices = fields.length > 0 ? fields : open;
  const cell =
    choices.find((choice) => captionOfCells([choice]).keywords.length > 0) ??
    choices.find(({ content }) => content.trim() !== '') ??
    choices[0];
  if (cell) return cell;
  throw new Error('This file has no place for keywords, only for sentences. Keep keywords in a sidecar.');
}

/**
 * The cells that gain a keyword. A text that repeats the keyword field, as an export's does, gains it too. One that
 * is to go in front goes to the text, which is what trainers read.
 */
function targetsOf(cells: Cell[], isFronted: boolean): Cell[] {
  const field = keywordCell(cells);
  const text = cells.find((cell) => cell.meaning === 'text' && cell.content.trim() && takesKeywords(cell));
  if (!text || text === field) return [field];
  const inText = new Set(captionOfCells([text]).keywords.map(termOf));
  const { keywords } = captionOfCells([field]);
  if (keywords.length > 0 && keywords.every((keyword) => inText.has(termOf(keyword)))) return [text, field];
  return [isFronted ? text : field];
}

/** The steps before an edit's `add`, and those after it. An edit is compiled once, so these are made once. */
const halves = new WeakMap<CaptionEdit, [before: CaptionEdit, after: CaptionEdit]>();

function halvesOf(edit: CaptionEdit): [before: CaptionEdit, after: CaptionEdit] {
  const { set: _set, add: _add, front, move, sortAfter, ...before } = edit;
  const pair = halves.get(edit) ?? [before, { front, move, sortAfter }];
  halves.set(edit, pair);
  return pair;
}

/** Every cell takes every step, except that only the target cells gain new keywords. */
function editCells(originals: Cell[], edits: CaptionEdit[], habits: (column: string) => ColumnStyle): Cell[] {
  const cells = originals.map(({ column, meaning, content }) => ({ column, meaning, content }));
  const apply = (cell: Cell, edit: CaptionEdit) => {
    if (Object.values(edit).some((step) => step !== undefined)) {
      cell.content = editCell(cell, edit, habits(cell.column));
    }
  };
  for (const edit of edits) {
    const [before, after] = halvesOf(edit);
    if (edit.set)
      for (const [cell, set] of splitAmongCells(cells, edit.set, keywordCell)) apply(cell, { set });
    for (const cell of cells) apply(cell, before);
    const present = new Set(edit.add?.length ? captionOfCells(cells).keywords.map(termOf) : []);
    const add = edit.add?.filter((keyword) => !present.has(termOf(keyword))) ?? [];
    const isFronted = add.some((keyword) => edit.front?.some((first) => termOf(first) === termOf(keyword)));
    const targets = add.length > 0 ? targetsOf(cells, isFronted) : [];
    for (const cell of cells) apply(cell, targets.includes(cell) ? { ...after, add } : after);
  }
  return cells;
}

export function editTable(
  text: string,
  table: Table,
  edits: Map<string, CaptionEdit[]>,
  style: CaptionStyle,
): Edited {
  const groups = recordsByName(table);
  const habits = columnHabits(table, style);
  const { changed, refused }: Omit<Edited, 'text'> = { changed: new Map(), refused: new Map() };
  const splices: Splice[] = [];
  const added: string[] = [];

  function editRow(name: string, steps: CaptionEdit[]): void {
    if (table.damaged?.has(name)) throw new Error(`The line for "${name}" cannot be read. Mend it first.`);
    const records = groups.get(name)?.map((record) => record.place());
    const before: Cell[] = records?.flatMap(({ cells }) => cells) ?? table.blanks;
    checkedCaption(before);
    const after = editCells(before, steps, habits);
    const contents = new Map<Cell, string>();
    before.forEach((cell, index) => {
      const { content } = after[index] as Cell;
      if (content !== cell.content) contents.set(cell, content);
    });
    if (contents.size === 0) return;
    const caption = checkedCaption(after);
    if (records) splices.push(...records.flatMap((record) => record.write(contents)));
    else added.push(table.spell(name, contents));
    changed.set(name, caption);
  }

  for (const [name, steps] of edits) {
    try {
      editRow(name, steps);
    } catch (error) {
      refused.set(name, (error as Error).message);
    }
  }
  if (added.length > 0) splices.push(table.append(added));
  return { text: applySplices(text, splices), changed, refused };
}
