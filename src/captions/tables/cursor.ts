import { openingAt } from '../opening';
import { type Cursor, cursorAt, separatorAround, wordAt } from '../text/cursor';
import { type CaptionStyle, LINE_END } from '../text/style';
import {
  type CellPart,
  captionOfCells,
  entriesOf,
  holdsSentences,
  isLikeSidecar,
  readList,
} from './cell-parts';
import { indexAt, offsetOf, textOf } from './spelling';
import type { Cell, PlacedRecord } from './table';

/** With `start` and `end` in a cell's content. */
type CellCursor = Cursor & { escape(keyword: string): string | undefined };

const keywordsBesides = (entries: CellPart[], current: CellPart | undefined) =>
  entries.filter((entry) => entry !== current && entry.text !== '').map(({ text }) => text);

function inSentence(text: string, index: number): Cursor {
  const [start, end] = wordAt(text, index);
  const typed = text.slice(start, index);
  return { start, end, typed, inSentence: true, keywords: [], sentences: [text.trim()] };
}

function inList(list: CellPart[], cell: Cell, offset: number): CellCursor | undefined {
  const current = list.find(({ start, end }) => start < offset && offset < end);
  const index = current && indexAt(current.passage, offset);
  if (!current || index === undefined) return undefined;
  const { passage } = current;
  const text = textOf(passage);
  const cursor: Cursor = holdsSentences(list, cell.meaning)
    ? { ...inSentence(text, index), sentences: keywordsBesides(list, undefined) }
    : {
        start: 0,
        end: text.length,
        typed: text.slice(0, index),
        inSentence: false,
        keywords: keywordsBesides(list, current),
        sentences: [],
      };
  const [start, end] = [offsetOf(passage, cursor.start), offsetOf(passage, cursor.end)];
  const quote = cell.content.slice(current.start, passage.start);
  const opening = { start, end, lead: '', trail: '', separator: `${quote}, ${quote}` };
  return { ...cursor, start, end, opening, escape: passage.spelling.write };
}

function amongKeywords(cell: Cell, index: number, style: CaptionStyle): Cursor {
  const { content, meaning } = cell;
  const entries = entriesOf(cell);
  const reach = meaning === 'words' ? /^$/ : /^ *$/;
  const current = entries.find(({ start, end }) =>
    reach.test(index < start ? content.slice(index, start) : content.slice(end, Math.max(end, index))),
  );
  const [start, end] = [Math.min(current?.start ?? index, index), Math.max(current?.end ?? index, index)];
  const spans = entries.map((entry) => ({ ...entry, isFinished: false }));
  const separator = meaning === 'words' ? ' ' : separatorAround(content, start, spans, style);
  const others = entries.filter((entry) => entry !== current);
  const opening = openingAt(content, [start, end], others, separator);
  const keywords = keywordsBesides(entries, current);
  return {
    start,
    end,
    opening,
    typed: content.slice(start, index),
    inSentence: false,
    keywords,
    sentences: [],
  };
}

function inCell(cell: Cell, index: number, style: CaptionStyle): CellCursor | undefined {
  const { content, meaning } = cell;
  const typed = content.slice(0, index);
  const list = readList(content) ?? readList(`${typed}']`) ?? readList(`${typed}"]`);
  if (list) return inList(list, cell, index);
  if (/^\s*\[\s*["']/.test(content)) return undefined;
  const asSidecar = isLikeSidecar(cell) ? cursorAt(content, index, style) : undefined;
  const cursor =
    asSidecar ?? (meaning === 'sentence' ? inSentence(content, index) : amongKeywords(cell, index, style));
  return {
    ...cursor,
    escape(keyword) {
      if (meaning === 'words') return keyword.replaceAll(' ', '_');
      const isOne = entriesOf({ ...cell, meaning: 'keywords', content: `${keyword},` }).length === 1;
      if (cursor.inSentence) return keyword;
      if (!isOne) return undefined;
      return asSidecar?.escape(keyword) ?? keyword;
    },
  };
}

export function cursorInRecord({ name, cells }: PlacedRecord, offset: number, style: CaptionStyle) {
  const inLine = LINE_END.test(style.separator) ? { ...style, separator: ', ' } : style;
  for (const cell of cells) {
    const { passage, admits } = cell;
    const index = passage && indexAt(passage, offset);
    const cursor = index === undefined ? undefined : inCell(cell, index, inLine);
    if (!passage || !cursor) continue;
    const others = captionOfCells(cells.filter((other) => other !== cell));
    const { opening } = cursor;
    const { write } = passage.spelling;
    return {
      ...cursor,
      name,
      start: offsetOf(passage, cursor.start),
      end: offsetOf(passage, cursor.end),
      opening: opening && {
        start: offsetOf(passage, opening.start),
        end: offsetOf(passage, opening.end),
        lead: write(opening.lead),
        trail: write(opening.trail),
        separator: write(opening.separator),
        admits,
      },
      keywords: [...cursor.keywords, ...others.keywords],
      sentences: [...cursor.sentences, ...others.sentences],
      escape(keyword: string) {
        const text = cursor.escape(keyword);
        if (text === undefined || admits?.(text) === false) return undefined;
        return write(text);
      },
    };
  }
  return undefined;
}
