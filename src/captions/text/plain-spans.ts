/** Tells the sentences of a plain caption from its keywords. */

import type { Span } from '../splice';
import { MODIFIER, ROLES, UNSPACED } from './grammar';
import { COMMA, endsInAbbreviation, type Piece, readPieces } from './pieces';
import { isShort, type Wording, wordingOf } from './wording';

// A piece's weight is its words plus its grammar points: "hand on own hip" has 5, "a black dog runs" 7.
// The thresholds were set by hand, and checked on the same data as the points.
const SENTENCE_WEIGHT = 7;
const CONTINUATION_WEIGHT = 6;
/** Length alone makes no sentence among keywords, where long titles are at home. */
const GRAMMAR_IN_A_LIST = 3.5;
const LONGER_THAN_A_TITLE = 16;
/** How many short pieces a sentence may hold in a row, as in "a red, white, and blue flag". */
const REACH = 3;
const PLURAL = /[aeiouy].*s$|[mr]en$|people$/i;

interface RunContext {
  /** Keywords just before the run: on its line, or one a line above it. */
  keywordsBefore: number;
  followsSentence: boolean;
  /** Whether the run is the start of the caption, where trigger words stand. */
  opensCaption: boolean;
  trailingComma: boolean;
}

const weightOf = (wording: Wording) => wording.words + wording.grammar;
const startsSubject = ({ opener }: Wording) => opener === 'indefinite' || opener === 'determiner';

/** Whether the piece, by its own words and its place in the run, shows that there is a sentence. */
function isClause(run: Piece[], position: number, wording: Wording, around: RunContext): boolean {
  const stop = run.at(-1)?.stop;
  const weight = weightOf(wording) + (wording.sentenceCase ? 1 : 0);
  const before = position + around.keywordsBefore;
  const grammatical = wording.grammar >= GRAMMAR_IN_A_LIST;
  if (wording.words >= LONGER_THAN_A_TITLE) return true;
  // A captioner that runs out of tokens leaves the first words of a sentence: "Above her".
  if (
    position === 0 &&
    around.followsSentence &&
    wording.sentenceCase &&
    (wording.opener || wording.hasArticle)
  )
    return true;
  if (stop === 'full') {
    if (run.length === 1) return wording.words >= 2 || around.followsSentence;
    if (position === 0 && startsSubject(wording) && (wording.hasArticle || run.length <= REACH)) return true;
    const isLastSentence =
      position === run.length - 1 && wording.sentenceCase && wording.opener !== undefined;
    return weight >= (run.length <= REACH || isLastSentence ? SENTENCE_WEIGHT - 2 : SENTENCE_WEIGHT);
  }
  if (weight + (stop && wording.grammar > 0 ? 1 : 0) < SENTENCE_WEIGHT) return false;
  if (before >= 2)
    return grammatical && (startsSubject(wording) || wording.sentenceCase || hasSubject(run, position));
  return grammatical || (!around.trailingComma && run.filter((piece) => isShort(piece.text)).length < 2);
}

/** Whether one of the pieces just before could be the start of this one's sentence. */
function hasSubject(run: Piece[], position: number): boolean {
  return run
    .slice(Math.max(0, position - REACH), position)
    .some(({ text }) => startsSubject(wordingOf(text)));
}

function continuesSentence(wording: Wording): boolean {
  const { opener } = wording;
  return (
    weightOf(wording) >= CONTINUATION_WEIGHT ||
    (wording.hasArticle && wording.words >= 3) ||
    opener === 'conjunction' ||
    opener === 'indefinite' ||
    opener === 'verb'
  );
}

/** Whether a piece before a sentence is a keyword such as a trigger word, and not the start of that sentence. */
function isLabel(run: Piece[], position: number, wordings: Wording[]): boolean {
  const [{ text }, next] = [run[position], run[position + 1].text];
  const words = text.split(' ');
  const leans = MODIFIER.test(words[words.length - 1]) || words.some((word) => ROLES.has(word.toLowerCase()));
  if (leans || !isShort(text) || !/[\p{Ll}\p{Lu}]/u.test(text) || UNSPACED.test(text)) return false;
  if (!/^\p{Lu}[\p{Ll} ]+$/u.test(text)) return true;
  // With a capital it may as well open the sentence: "Men, women and children", or "Leute, die warten".
  const { opener, sentenceCase } = wordings[position + 1];
  if (sentenceCase) return true;
  if (words.length > 1) return false;
  if (opener === 'link') return !PLURAL.test(text);
  if (opener) return opener === 'indefinite' || opener === 'determiner' || next.startsWith('the ');
  const [, paired] = /^(\S+) (?:and|or) /.exec(next) ?? [];
  return paired ? MODIFIER.test(paired) : /^\w+$/.test(text) && !(isShort(next) && PLURAL.test(text));
}

/** Takes in what leads up to the clause ("two young, white males are..."), but no trigger word or keywords. */
function firstPiece(run: Piece[], clause: number, wordings: Wording[]): number {
  const own = wordings[clause];
  const opensSentence = own.opener !== undefined && own.sentenceCase;
  if (opensSentence) return clause;
  const stopped = run.at(-1)?.stop === 'full';
  const first = wordings[0];
  if (stopped && clause <= REACH && (first.sentenceCase || first.words >= 3 || !startsSubject(own))) return 0;
  for (let position = Math.max(0, clause - REACH); position < clause; position++) {
    const wording = wordings[position];
    const introduces = position === 0 && (wording.opener !== undefined || wording.words >= 4);
    if (introduces || continuesSentence(wording)) return position;
  }
  return own.opener === 'conjunction' ? Math.max(0, clause - 1) : clause;
}

/** A stop ends the sentence; without one, it ends where only keywords follow. */
function lastPiece(run: Piece[], clause: number, wordings: Wording[]): number {
  if (run.at(-1)?.stop === 'full') return run.length - 1;
  let last = clause;
  for (let position = clause + 1; position < run.length && position <= last + REACH; position++) {
    const wording = wordings[position];
    const bridges = wording.opener === 'conjunction' || wording.grammar >= GRAMMAR_IN_A_LIST;
    if (continuesSentence(wording) && (position === last + 1 || bridges)) last = position;
  }
  return last;
}

/** The first and last piece of the sentence in a run of pieces that ends at a stop, a barrier or the line's end. */
function findSentence(run: Piece[], around: RunContext): [first: number, last: number] | undefined {
  const mayBeShort = run.length <= REACH || run.at(-1)?.stop !== undefined;
  const clause = run.findIndex(
    ({ text }, position) =>
      (mayBeShort || !isShort(text)) && isClause(run, position, wordingOf(text), around),
  );
  if (clause < 0) return undefined;
  const wordings = run.map(({ text }) => wordingOf(text));
  let labels = 0;
  while (around.opensCaption && labels < clause && isLabel(run, labels, wordings)) labels++;
  // A sentence starts where it would without the trigger word before it.
  const skipped = Math.min(labels, 1);
  const first = skipped + firstPiece(run.slice(skipped), clause - skipped, wordings.slice(skipped));
  return [Math.max(labels, first), lastPiece(run, clause, wordings)];
}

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
