import type { Span } from '../splice';
import { COMMA, endsInAbbreviation, type Piece, readPieces } from './pieces';
import { findSentence } from './sentence';

/** A keyword or a sentence, and its place. Between two spans lie only separators and spaces. */
export interface CaptionSpan extends Span {
  text: string;
  isSentence: boolean;
  /** A sentence that ends with a stop. */
  isFinished: boolean;
  /** Its place with the marks that are its own: quotes, a `#` or a bullet. */
  outer?: [start: number, end: number];
}

const CLOSING_STOP = /[\p{L}\p{N})"”] ?[.。]$/u;

/** The full stop that closes a list is no part of its last keyword. */
function keywordEnd({ stop, after, text, start, end }: Piece): number {
  const closes =
    stop === 'full' && after !== 'separator' && CLOSING_STOP.test(text) && !endsInAbbreviation(text);
  return closes ? start + text.slice(0, -1).trimEnd().length : end;
}

/** Reads sentences, and keywords between commas, semicolons or line ends. */
export function readPlainSpans(text: string): CaptionSpan[] {
  const spans: CaptionSpan[] = [];
  let run: Piece[] = [];
  let previous: Piece | undefined;
  let keywordsBefore = 0;

  function addKeyword(piece: Piece): void {
    const end = keywordEnd(piece);
    const last = spans[spans.length - 1];
    // A stop with no sentence on either side is inside a keyword, as in "love live! sunshine!!".
    if (previous?.after === 'none' && last && !last.isSentence) {
      last.end = end;
      last.text = text.slice(last.start, end);
    } else {
      const keyword = end === piece.end ? piece.text : text.slice(piece.start, end);
      spans.push({ start: piece.start, end, text: keyword, isSentence: false, isFinished: false });
    }
    previous = piece;
  }

  for (const piece of readPieces(text)) {
    run.push(piece);
    if (piece.after === 'separator' && !piece.stop) continue;
    const [first, last] = findSentence(run, {
      keywordsBefore,
      followsSentence: previous?.after === 'none' && spans.at(-1)?.isSentence === true,
      opensCaption: spans.length === 0,
      trailingComma: COMMA.test(text.charAt(piece.end)),
    }) ?? [run.length, run.length];
    let start = 0;
    run.forEach((member, position) => {
      if (position === first) start = member.start;
      if (position < first || position > last) addKeyword(member);
      if (position !== last) return;
      const { end, stop } = member;
      spans.push({
        start,
        end,
        text: text.slice(start, end),
        isSentence: true,
        isFinished: stop !== undefined,
      });
      previous = member;
    });
    const goesOn = first === run.length && (run.length === 1 || piece.after !== 'line');
    keywordsBefore = goesOn ? keywordsBefore + run.length : 0;
    run = [];
  }
  return spans;
}
