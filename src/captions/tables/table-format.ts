import type { CaptionRow, Format, Mention } from '../format';
import { checkLength } from '../limits';
import { applySplices } from '../splice';
import { checkedCaption, entriesOf, takesKeywords } from './cell-parts';
import { cursorInRecord } from './cursor';
import { editTable, recordsByName } from './edit-table';
import { offsetOf } from './spelling';
import type { PlacedRecord, Table, TableSyntax } from './table';

const NAME_SHOWN = 255;

function mentionsIn({ name, cells }: PlacedRecord): Mention[] {
  return cells.flatMap((cell) => {
    const { passage } = cell;
    if (!passage) return [];
    return entriesOf(cell)
      .filter(({ isSentence }) => !isSentence)
      .map(({ text, passage: { start, raw } }) => ({
        name,
        keyword: text,
        start: offsetOf(passage, start),
        end: offsetOf(passage, start + raw.length),
      }));
  });
}

/** A column of sentences in lists is known only by what it holds. */
function hasKeywordColumn({ blanks, records, takesNoKeywords }: Table): boolean {
  if (takesNoKeywords) return false;
  const cells = [...blanks, ...records.slice(0, 100).flatMap((record) => record.cells)];
  const closed = new Set(cells.filter((cell) => !takesKeywords(cell)).map(({ column }) => column));
  return cells.some((cell) => takesKeywords(cell) && (cell.content !== '' || !closed.has(cell.column)));
}

export function formatWith(syntax: TableSyntax, kind: Format['kind'], maxBytes: number): Format {
  return {
    kind,
    maxBytes,

    read(text) {
      const table = syntax.open(text);
      if (!table) return undefined;
      const { faults } = table;
      const rows: CaptionRow[] = [];
      const groups = recordsByName(table);
      // In a chain of edits, one row's target is the next row's source.
      const controls = [...new Set(table.controls)].filter((name) => !groups.has(name));
      for (const [name, records] of groups) {
        try {
          rows.push({ name, caption: checkedCaption(records.flatMap(({ cells }) => cells)) });
        } catch (error) {
          if (kind !== 'table') throw error;
          faults.push(`The row for ${name.slice(0, NAME_SHOWN)}: ${(error as Error).message}`);
        }
      }
      return {
        rows,
        ...(faults.length > 0 && { faults }),
        ...(controls.length > 0 && { controls }),
        ...(!hasKeywordColumn(table) && { sentencesOnly: true }),
      };
    },

    edit(text, edits, { style }) {
      const source = text.trim() === '' ? (syntax.seed ?? text) : text;
      const table = syntax.open(source);
      if (!table) {
        const reason = 'This file holds no captions, so it was left alone.';
        return {
          text,
          changed: new Map(),
          refused: new Map([...edits.keys()].map((name) => [name, reason])),
        };
      }
      const edited = editTable(source, table, edits, style);
      return edited.changed.size > 0 ? edited : { ...edited, text };
    },

    cursor(text, offset, style) {
      const record = syntax.recordAt(text, offset);
      for (const { content } of record?.cells ?? []) checkLength(content.length);
      return record && cursorInRecord(record, offset, style);
    },

    mentions(text) {
      return (syntax.open(text)?.records ?? [])
        .filter(({ cells }) => cells.some(({ meaning }) => meaning !== 'sentence'))
        .flatMap((record) => mentionsIn(record.place()));
    },

    ...(kind === 'table' && {
      removeRows: (text, names) => applySplices(text, syntax.open(text)?.remove(names) ?? []),
      renameRows(text, names) {
        const splices = (syntax.open(text)?.records ?? []).flatMap((record) => {
          const name = names.get(record.name);
          return name === undefined ? [] : record.place().rename(name);
        });
        // Several records may share the place of their name, as COCO's captions share their picture's.
        return applySplices(text, [...new Map(splices.map((splice) => [splice.start, splice])).values()]);
      },
    }),
  };
}
