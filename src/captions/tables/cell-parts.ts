import { BARRIER } from '../../protocol/marks';
import { type Caption, captionOf, isCaptioned, joinedText, parseCaption, writtenAs } from '../caption';
import { checkLength, withinLimits } from '../limits';
import type { Span } from '../splice';
import { termOf } from '../term';
import { checkControls, isOtherText } from '../text/other-text';
import { readPieces } from '../text/pieces';
import { readList as readListed, readSpans } from '../text/spans';
import type { Meaning } from './columns';
import { JSON_STRING, type Passage, PLAIN, SINGLE_QUOTED, textOf } from './spelling';
import type { Cell } from './table';

/** A keyword or a sentence in a cell's content. `start` and `end` take in the quotes that a list gives it. */
export interface CellPart extends Span {
  text: string;
  isSentence: boolean;
  passage: Passage;
}

const LIST_OPENING = /^\s*\[\s*/;
const LIST_CLOSING = /\]\s*$/y;
/** NumPy prints its lists with no commas. */
const ELEMENT = /("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|-?\d[\d.]*(?=\s*[,\]])|null|None)\s*(?:,\s*)?/y;

/** The elements of a JSON or Python list, blank ones too. Undefined for any other content. */
export function readList(content: string): CellPart[] | undefined {
  let start = LIST_OPENING.exec(content)?.[0].length;
  if (start === undefined) return undefined;
  const entries: CellPart[] = [];
  ELEMENT.lastIndex = start;
  for (let match = ELEMENT.exec(content); match; match = ELEMENT.exec(content)) {
    const source = match[1];
    const spelling = source[0] === '"' ? JSON_STRING : source[0] === "'" ? SINGLE_QUOTED : PLAIN;
    const passage: Passage =
      spelling === PLAIN
        ? { raw: source, start, spelling }
        : { raw: source.slice(1, -1), start: start + 1, spelling };
    if (source !== 'null' && source !== 'None') {
      const text = textOf(passage).trim();
      entries.push({ text, isSentence: false, start, end: start + source.length, passage });
    }
    start = ELEMENT.lastIndex;
  }
  LIST_CLOSING.lastIndex = start;
  return LIST_CLOSING.test(content) ? entries : undefined;
}

function plainEntry(content: string, start: number, end: number, isSentence = false): CellPart {
  const text = content.slice(start, end);
  return { text, isSentence, start, end, passage: { raw: text, start, spelling: PLAIN } };
}

function keywordEntries(content: string): CellPart[] {
  const entries: CellPart[] = [];
  let start: number | undefined;
  for (const piece of readPieces(content)) {
    start ??= piece.start;
    if (piece.after === 'none') continue;
    entries.push(plainEntry(content, start, piece.end));
    start = undefined;
  }
  return entries;
}

/** Under a header such as `text`, a list may be of keywords or of whole captions. */
export function holdsSentences(list: CellPart[], meaning: Meaning): boolean {
  if (meaning !== 'text') return meaning === 'sentence';
  return list.some(({ text }) => parseCaption(text)?.sentences.length);
}

/** A text, or keywords that are listed in one of a sidecar's other ways: hashtags, bars, `|||`. */
export function isLikeSidecar({ content, meaning }: Cell): boolean {
  if (meaning !== 'keywords') return meaning === 'text';
  return BARRIER.test(content) || readListed(content)?.listing !== undefined;
}

export function entriesOf(cell: Cell): CellPart[] {
  const { content, meaning } = cell;
  const list = readList(content)?.filter(({ text }) => text !== '');
  if (list)
    return holdsSentences(list, meaning) ? list.map((entry) => ({ ...entry, isSentence: true })) : list;
  if (isLikeSidecar(cell)) {
    if (isOtherText(content)) return [];
    return readSpans(content).map(({ start, end, text, isSentence }) => ({
      ...plainEntry(content, start, end, isSentence),
      text,
    }));
  }
  if (meaning === 'keywords') return keywordEntries(content);
  const pattern = meaning === 'words' ? /\S+/g : /\S(?:.*\S)?/gs;
  return [...content.matchAll(pattern)].map(({ 0: text, index }) =>
    plainEntry(content, index, index + text.length, meaning === 'sentence'),
  );
}

export function takesKeywords(cell: Cell): boolean {
  if (cell.meaning !== 'text') return cell.meaning !== 'sentence';
  const list = readList(cell.content);
  return list ? !holdsSentences(list, cell.meaning) : !isOtherText(cell.content);
}

function captionOfCell(cell: Cell): Caption {
  const caption = captionOf(entriesOf(cell));
  return isLikeSidecar(cell) && !readList(cell.content) ? writtenAs(caption, cell.content) : caption;
}

/** A term that several cells have counts in the first of them. */
export function captionOfCells(cells: Cell[]): Caption {
  const captions = cells.map(captionOfCell).filter(isCaptioned);
  if (captions.length === 1) return captions[0];
  const whole: Caption = { keywords: [], sentences: [] };
  for (const { keywords, sentences } of captions) {
    const earlier = new Set(whole.keywords.map(termOf));
    whole.keywords.push(...keywords.filter((keyword) => !earlier.has(termOf(keyword))));
    whole.sentences.push(...sentences);
  }
  return writtenAs(whole, joinedText(captions));
}

/** The caption of one name's cells. Throws for one that is past a limit, or would be passed over in silence. */
export function checkedCaption(cells: Cell[]): Caption {
  checkLength(cells.reduce((sum, { content }) => sum + content.length, 0));
  for (const { meaning, content } of cells) if (meaning === 'text') checkControls(content);
  const caption = withinLimits(captionOfCells(cells));
  for (const text of [...caption.keywords, ...caption.sentences]) checkControls(text);
  return caption;
}
