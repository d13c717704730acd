import Papa from 'papaparse';
import { captionLine, oneLine } from './caption-line';
import type { Exported } from './exported';

const FIELDS = ['file_name', 'text', 'tags'];
const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;
/** A spreadsheet set to semicolons starts a cell after one, even inside our quotes. */
const BEFORE_INNER_FORMULA = /(?<=[;\t\r\n])(?="*[=+\-@])/g;

const proseOf = ({ sentences }: Exported) =>
  captionLine({ keywords: [], sentences }) ?? oneLine(sentences.join(' '));

/** Trainers read only this column, so it has the keywords too wherever one line can hold them. */
const textOf = (item: Exported) => captionLine(item) ?? proseOf(item);

/** Keywords that commas would not keep apart are written as a JSON list. */
function listOf({ keywords }: Exported): string {
  return captionLine({ keywords, sentences: [] }) ?? JSON.stringify(keywords);
}

const cellsOf = (item: Exported) => [item.file, textOf(item), listOf(item)];

/** `datasets` takes the columns' types from the first rows, so an item with keywords has to lead. */
function typedFirst(items: Exported[]): Exported[] {
  const at = items.findIndex(({ keywords }) => keywords.length > 0);
  return at > 0 ? [items[at], ...items.toSpliced(at, 1)] : items;
}

export function toJsonLines(items: Exported[]): string {
  return typedFirst(items)
    .map((item) => `${JSON.stringify({ file_name: item.file, text: textOf(item), tags: item.keywords })}\n`)
    .join('');
}

export const toCsv = (items: Exported[]) =>
  `${Papa.unparse([FIELDS, ...typedFirst(items).map(cellsOf)], { newline: '\n' })}\n`;

export function toSpreadsheet(items: Exported[]): string {
  const rows = items.map((item) =>
    [item.file, proseOf(item), item.keywords.join(', ')].map((cell) =>
      cell.replace(BEFORE_INNER_FORMULA, "'"),
    ),
  );
  return `\ufeff${Papa.unparse([FIELDS, ...rows], { escapeFormulae: FORMULA })}\r\n`;
}

/** Each sentence is an annotation, and the keywords together are one more. */
export function toCoco(items: Exported[]): string {
  const images = items.map(({ file, size }, index) => ({
    id: index + 1,
    file_name: file,
    width: size?.[0],
    height: size?.[1],
  }));
  const annotations = items
    .flatMap(({ keywords, sentences }, index) => {
      const list = captionLine({ keywords, sentences: [] }) ?? keywords.join(', ');
      return [...sentences, list].filter(Boolean).map((caption) => ({ image_id: index + 1, caption }));
    })
    .map((annotation, index) => ({ id: index + 1, ...annotation }));
  return `${JSON.stringify({ info: {}, licenses: [], images, annotations }, null, 1)}\n`;
}
