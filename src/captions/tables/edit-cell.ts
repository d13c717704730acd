import { type Revised, reviseCaption } from '../edit/revise';
import { editCaption } from '../edit/rewrite';
import type { CaptionEdit } from '../format';
import { type CaptionStyle, LINE_END, styleOf } from '../text/style';
import {
  type CellPart,
  captionOfCells,
  entriesOf,
  isLikeSidecar,
  readList,
  takesKeywords,
} from './cell-parts';
import { JSON_STRING, PLAIN, respell, SINGLE_QUOTED } from './spelling';
import type { Cell } from './table';

/** What a cell follows where its own content does not tell. */
export interface ColumnStyle {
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
export function columnStyleOf(cells: Cell[], style: CaptionStyle): ColumnStyle {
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
export function editCell(original: Cell, edit: CaptionEdit, habit: ColumnStyle): string {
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
