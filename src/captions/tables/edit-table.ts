/** Applies edits to a table's rows, cell by cell. */

import type { Revised } from '../edit/align';
import { distribute } from '../edit/distribute';
import { reviseCaption, splitAtAdd } from '../edit/revise';
import { editCaption } from '../edit/rewrite';
import type { CaptionEdit, Edited, WantedCaption } from '../format';
import { memoised } from '../grouping';
import { applySplices, type Splice } from '../splice';
import { termOf } from '../term';
import { type CaptionStyle, LINE_END, styleOf } from '../text/style';
import {
  type CellPart,
  captionOfCells,
  checkedCaption,
  entriesOf,
  isLikeSidecar,
  readList,
  takesKeywords,
} from './cell-parts';
import type { OpenTable } from './open-table';
import { JSON_STRING, PLAIN, respell, SINGLE_QUOTED } from './spelling';
import type { Cell, Table, TableRecord } from './table';

/** What a cell follows where its own content does not tell. */
interface ColumnStyle {
  isList: boolean;
  quote: string;
  separator: string;
  listing: CaptionStyle['listing'];
}

const PLAIN_GAP = /^\s*[,，、،;；]?\s*$/;

const MARKED_GAP = /^ *[,，、،;；] *$/;

/** The last gap between two keywords that is nothing but a separator. */
function gapOf(content: string, entries: CellPart[]): string | undefined {
  return entries
    .flatMap((entry, index) => {
      const before = entries[index - 1];
      return before && !before.isSentence && !entry.isSentence ? content.slice(before.end, entry.start) : [];
    })
    .findLast((gap) => PLAIN_GAP.test(gap));
}

/** The habit of the first of a column's filled cells to show one. */
function columnStyleOf(cells: Cell[], style: CaptionStyle): ColumnStyle {
  const isList = readList(cells[0]?.content ?? '') !== undefined;
  const alike = cells.filter(({ content }) => isList === Boolean(readList(content)));
  const gaps = alike.map((cell) => gapOf(cell.content, entriesOf(cell)));
  const usual = isList || !MARKED_GAP.test(style.separator) ? ', ' : style.separator;
  return {
    isList,
    quote: alike.some(({ content }) => /^\s*\[\s*'/.test(content)) ? "'" : '"',
    separator: gaps.find((gap) => gap && (isList || MARKED_GAP.test(gap))) ?? usual,
    listing: isList ? undefined : styleOf(alike.map(({ content }) => content)).listing,
  };
}

function spellEntry(content: string, { text, from }: Revised, entries: CellPart[], quote: string): string {
  const old = entries[from ?? -1];
  if (old?.text === text) return content.slice(old.start, old.end);
  if (old && old.passage.spelling !== PLAIN) {
    return content.charAt(old.start) + respell(old.passage, text) + content.charAt(old.start);
  }
  return quote + (quote === '' ? PLAIN : quote === '"' ? JSON_STRING : SINGLE_QUOTED).write(text) + quote;
}

/** Each entry that stays keeps its spelling, and the gap before it. */
function layOut(cell: Cell, entries: CellPart[], revised: Revised[], habit: ColumnStyle): string {
  const { content, meaning } = cell;
  const isList = readList(content) !== undefined;
  if (revised.length === 0) return isList ? content.replace(/\[.*\]/s, '[]') : '';
  const head = entries[0] ? content.slice(0, entries[0].start) : isList ? '[' : '';
  const tail = entries[0] ? content.slice(entries.at(-1)?.end) : isList ? ']' : '';
  const quote = isList ? (/["']/.exec(content)?.[0] ?? habit.quote) : '';
  const usual =
    habit.isList === isList && !(isList && LINE_END.test(habit.separator)) ? habit.separator : ', ';
  const indent = isList ? /\r?\n[ \t]*$/.exec(head)?.[0] : undefined;
  const separator =
    gapOf(content, entries) ?? (indent ? `,${indent}` : meaning === 'words' && !isList ? ' ' : usual);
  const parts = revised.map((entry, index) => {
    const [before, old] = [entries[(entry.from ?? 0) - 1], entries[entry.from ?? 0]];
    const gap = index === 0 ? '' : before && old ? content.slice(before.end, old.start) : separator;
    return gap + spellEntry(content, entry, entries, quote);
  });
  return head + parts.join('') + tail;
}

/** The cell's new content, which reads back as intended: otherwise this throws. */
function editCell(original: Cell, edit: CaptionEdit, habit: ColumnStyle): string {
  const cell = habit.isList && original.content.trim() === '' ? { ...original, content: '[]' } : original;
  const { content, meaning } = cell;
  const isList = readList(content) !== undefined;
  const isBlank = content.trim() === '';
  if (isBlank && !edit.add?.length && !edit.set) return content;
  const { listing } = habit;
  if (!isList && (isLikeSidecar(cell) || (isBlank && listing && meaning === 'keywords'))) {
    if (!takesKeywords(cell)) return content;
    return editCaption(content, [edit], {
      separator: habit.isList ? ', ' : habit.separator,
      ending: '',
      listing,
    });
  }
  const entries = entriesOf(cell);
  const { keywords, sentences } = reviseCaption(captionOfCells([cell]), [edit]);
  const revised = [...keywords, ...sentences].map((entry) =>
    meaning === 'words' ? { ...entry, text: entry.text.replaceAll(' ', '_') } : entry,
  );
  const areRevised = (list: CellPart[]) =>
    list.length === revised.length && list.every(({ text }, index) => text === revised[index]?.text);
  if (areRevised(entries)) return original.content;

  const result = layOut(cell, entries, revised, habit);
  const reread = entriesOf({ ...cell, content: result });
  const kind = (list: CellPart[]) => list[0]?.isSentence ?? false;
  if (
    areRevised(reread) &&
    (keywords.length === 0 || !kind(reread)) &&
    (!edit.set?.sentences?.length || sentences.length === 0 || kind(reread))
  )
    return result;
  const lost = revised.find(({ text }, index) => text !== reread[index]?.text) ?? revised.at(-1);
  throw new Error(
    `"${lost?.text}" would not read back as it is from "${cell.column}", so the row was left alone.`,
  );
}

/** The last cell that has sentences, or else a field for them before a text. */
function sentenceCell(cells: Cell[]): Cell {
  const cell =
    cells.findLast((each) => captionOfCells([each]).sentences.length > 0) ??
    cells.find(({ meaning }) => meaning === 'sentence') ??
    cells.find(({ meaning }) => meaning === 'text');
  if (cell) return cell;
  throw new Error('This file has no place for sentences, only for keywords. Keep sentences in a sidecar.');
}

function splitAmongCells(cells: Cell[], wanted: WantedCaption): [Cell, WantedCaption][] {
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

function columnHabits({ records }: Table, style: CaptionStyle): (column: string) => ColumnStyle {
  return memoised((column) => {
    const isFilled = (cell: Cell) => cell.column === column && cell.content.trim() !== '';
    const sample: TableRecord[] = [];
    for (let at = records.length - 1; at >= 0 && sample.length < HABIT_SAMPLE; at--)
      if (records[at].cells.some(isFilled)) sample.unshift(records[at]);
    // Only a placed cell has a JSON array's own spacing.
    const placed = sample.flatMap((record) => record.place().cells.filter(isFilled));
    return columnStyleOf(placed, style);
  });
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
const halves = new WeakMap<CaptionEdit, readonly [before: CaptionEdit, after: CaptionEdit]>();

function halvesOf(edit: CaptionEdit) {
  const pair = halves.get(edit) ?? splitAtAdd({ ...edit, set: undefined });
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
    if (edit.set) for (const [cell, set] of splitAmongCells(cells, edit.set)) apply(cell, { set });
    for (const cell of cells) apply(cell, before);
    const present = new Set(edit.add?.length ? captionOfCells(cells).keywords.map(termOf) : []);
    const add = edit.add?.filter((keyword) => !present.has(termOf(keyword))) ?? [];
    const isFronted = add.some((keyword) => edit.front?.some((first) => termOf(first) === termOf(keyword)));
    const targets = add.length > 0 ? targetsOf(cells, isFronted) : [];
    const lists = after.imply && cells.length > 1 ? after.lists : undefined;
    const later = lists
      ? { ...after, lists: { ...lists, elsewhere: captionOfCells(cells).keywords } }
      : after;
    for (const cell of cells) apply(cell, targets.includes(cell) ? { ...later, add } : later);
  }
  return cells;
}

export function editTable(
  text: string,
  opened: OpenTable,
  edits: Map<string, CaptionEdit[]>,
  style: CaptionStyle,
): Edited {
  const { table } = opened;
  const habits = columnHabits(table, style);
  const changed: Edited['changed'] = new Map();
  const refused: Edited['refused'] = new Map();
  const splices: Splice[] = [];
  const added: string[] = [];

  function editRow(name: string, steps: CaptionEdit[]): void {
    if (table.damaged?.has(name)) throw new Error(`The line for "${name}" cannot be read. Mend it first.`);
    const records = opened.recordsOf(name)?.map((record) => record.place());
    const before: Cell[] = records?.flatMap(({ cells }) => cells) ?? table.blanks;
    checkedCaption(before);
    const after = editCells(before, steps, habits);
    const contents = new Map<Cell, string>();
    before.forEach((cell, index) => {
      const { content } = after[index];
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
