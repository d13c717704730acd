import { distribute } from '../edit/share-out';
import type { WantedCaption } from '../format';
import { captionOfCells, readList } from './cell-parts';
import type { Cell } from './table';

/** The last cell that has sentences, or else a field for them before a text. */
function sentenceCell(cells: Cell[]): Cell {
  const cell =
    cells.findLast((each) => captionOfCells([each]).sentences.length > 0) ??
    cells.find(({ meaning }) => meaning === 'sentence') ??
    cells.find(({ meaning }) => meaning === 'text');
  if (cell) return cell;
  throw new Error('This file has no place for sentences, only for keywords. Keep sentences in a sidecar.');
}

/** The cells of a row, each with its share of a `set`. */
export function splitAmongCells(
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
