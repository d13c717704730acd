/** Exports captions as one table: JSON Lines, CSV or COCO, also for Hugging Face's `datasets`. */

import Papa from 'papaparse';
import { captionIn, captionsByLanguage } from '../../captions/entry';
import { commonest } from '../../captions/grouping';
import type { Caption } from '../../captions/index';
import { mediumOf } from '../../protocol/file-kinds';
import { captionLine, type Exported, languagesOf, oneLine } from './exported';

/** The words that `datasets` takes for a split, in the name of a file or a directory. */
const SPLIT =
  /(?:^|[-._ 0-9/])(?:train(?:ing)?|validation|valid|dev|val|test(?:ing)?|eval(?:uation)?)[-._ 0-9/]/;
const BUILDERS = { picture: 'imagefolder', sound: 'audiofolder', clip: 'videofolder', document: undefined };

/** The items that `datasets` can load from one table, which names them from `directory`, and what to tell the user. */
export function loadable(items: Exported[], directory: string): { items: Exported[]; notes: string[] } {
  const notes: string[] = [];
  const leaveOut = (all: Exported[], isKept: (item: Exported) => boolean, reason: string) => {
    const [kept, first] = [all.filter(isKept), all.find((item) => !isKept(item))];
    if (!first || kept.length === 0) return all;
    const more = all.length - kept.length - 1;
    notes.push(`Left out ${first.file}${more > 0 ? ` and ${more} more` : ''}, since ${reason}`);
    return kept;
  };
  const below = leaveOut(
    items,
    ({ file }) => !file.startsWith('../'),
    'a metadata table can name only the files below it.',
  );
  const media = below.map(({ file }) => mediumOf(file)).filter((medium) => BUILDERS[medium]);
  // Pictures come first, so that they win a tie.
  const medium = commonest([
    ...media.filter((each) => each === 'picture'),
    ...media.filter((each) => each !== 'picture'),
  ])?.value;
  if (!medium) return { items: below, notes };
  const kept = leaveOut(
    below,
    ({ file }) => mediumOf(file) === medium,
    `datasets would load every row as a ${medium}. Export those apart, or under a name other than "metadata".`,
  );
  if (kept.some(({ file }) => SPLIT.test(file))) {
    const call = `load_dataset("${BUILDERS[medium]}", data_files={"train": ${JSON.stringify(`${directory}/**`)}})`;
    notes.push(
      `With data_dir, datasets takes names such as "train" for splits and ignores this table. Use ${call}.`,
    );
  }
  return { items: kept, notes };
}

const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;
/** A spreadsheet set to semicolons starts a cell after one, even inside our quotes. */
const BEFORE_INNER_FORMULA = /(?<=[;\t\r\n])(?="*[=+\-@])/g;

const proseOf = ({ sentences }: Caption) =>
  captionLine({ keywords: [], sentences }) ?? oneLine(sentences.join(' '));

/** Trainers read only this column, so it has the keywords too wherever one line can hold them. */
const textOf = (caption: Caption) => captionLine(caption) ?? proseOf(caption);

/** Keywords that commas would not keep apart are written as a JSON list. */
function listOf({ keywords }: Caption): string {
  return captionLine({ keywords, sentences: [] }) ?? JSON.stringify(keywords);
}

/** The language used most has the plain columns. Each other one has its own, such as `text_de`. */
function columnsOf(items: Exported[]) {
  return languagesOf(items).map((language, rank) => {
    const suffix = rank === 0 ? '' : `_${language || 'und'}`;
    return { language, text: `text${suffix}`, tags: `tags${suffix}` };
  });
}

const cellsOf = (caption: Caption) => [textOf(caption), listOf(caption)];

function rowsOf(items: Exported[]): string[][] {
  const columns = columnsOf(items);
  return [
    ['file_name', ...columns.flatMap(({ text, tags }) => [text, tags])],
    ...items.map((item) => [
      item.file,
      ...columns.flatMap(({ language }) => cellsOf(captionIn(item, language))),
    ]),
  ];
}

/** `datasets` takes the columns' types from the first rows, so an item with keywords has to lead. */
function typedFirst(items: Exported[]): Exported[] {
  const typed = (item: Exported) =>
    captionsByLanguage(item).filter(([, { keywords }]) => keywords.length > 0).length;
  const at = items.reduce((best, item, index) => (typed(item) > typed(items[best]) ? index : best), 0);
  return at > 0 ? [items[at], ...items.toSpliced(at, 1)] : items;
}

export function toJsonLines(items: Exported[]): string {
  const columns = columnsOf(items);
  const lineOf = (item: Exported) => {
    const cells = columns.flatMap(({ language, text, tags }) => {
      const caption = captionIn(item, language);
      return [
        [text, textOf(caption)],
        [tags, caption.keywords],
      ];
    });
    return `${JSON.stringify({ file_name: item.file, ...Object.fromEntries(cells) })}\n`;
  };
  return typedFirst(items).map(lineOf).join('');
}

export function toCsv(items: Exported[]): string {
  return `${Papa.unparse(rowsOf(typedFirst(items)), { newline: '\n' })}\n`;
}

export function toSpreadsheet(items: Exported[]): string {
  const rows = rowsOf(items).map((cells) => cells.map((cell) => cell.replace(BEFORE_INNER_FORMULA, "'")));
  return `\ufeff${Papa.unparse(rows, { escapeFormulae: FORMULA })}\r\n`;
}

/** COCO's annotations are alternatives. So are sentences that each have a row or a line, but not the parts of one text. */
function annotationsOf(caption: Caption, { origins = [] }: Exported): string[] {
  const { keywords, sentences, written } = caption;
  const line = captionLine(caption);
  const list = captionLine({ keywords, sentences: [] }) ?? keywords.join(', ');
  const inRows = origins.some(
    ({ kind, caption: { keywords, sentences } }) =>
      kind === 'table' && keywords.length === 0 && sentences.length > 1,
  );
  const inLines = written?.split(/\s*[\r\n]\s*/).join('\n') === sentences.join('\n');
  return (line === undefined || inRows || inLines ? [...sentences, list] : [line]).filter(Boolean);
}

export function toCoco(items: Exported[]): string {
  const images = items.map(({ file, size }, index) => ({
    id: index + 1,
    file_name: file,
    width: size?.[0],
    height: size?.[1],
  }));
  const annotations = items
    .flatMap((item, index) =>
      captionsByLanguage(item).flatMap(([language, own]) =>
        annotationsOf(own, item).map((caption) => ({
          image_id: index + 1,
          caption,
          ...(language && { language }),
        })),
      ),
    )
    .map((annotation, index) => ({ id: index + 1, ...annotation }));
  return `${JSON.stringify({ info: {}, licenses: [], images, annotations }, null, 1)}\n`;
}
