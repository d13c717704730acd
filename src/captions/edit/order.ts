/** Where keywords go in a caption: new ones, those taken to the front or to another's place, and sorted ones. */

import { termOf } from '../term';
import { COMMA } from '../text/pieces';
import { LINE_END } from '../text/style';
import { answersTo } from './keyword-names';
import {
  type CaptionPart,
  isJoined,
  isKeyword,
  isSentence,
  type Sequence,
  startsLine,
  withInsertedAfter,
  withInsertedBefore,
  withParts,
  withPlacesTaken,
} from './sequence';

// A fixed locale, so that everyone who shares a collection gets the same order.
let collator: Intl.Collator | undefined;

const without = (sequence: Sequence, gone: CaptionPart[]) =>
  withParts(sequence, (part) => (gone.includes(part) ? undefined : part));

/** Puts keywords at the end of the last line that has any, or else of the first line, which trainers read. */
export function appended(sequence: Sequence, keywords: CaptionPart[]): Sequence {
  const { parts } = sequence;
  const lastKeyword = Math.max(0, parts.findLastIndex(isKeyword));
  const nextLine = parts.findIndex((part, index) => index > lastKeyword && startsLine(part));
  return withInsertedAfter(sequence, (nextLine < 0 ? parts.length : nextLine) - 1, keywords);
}

/** What stands before the first comma of a text that opens with a sentence: a trigger word may read as its start. */
export function openingTerms({ parts: [first], isFields }: Sequence): string[] {
  const end = first && isSentence(first) && !isFields ? first.text.search(COMMA) : -1;
  return end < 0 ? [] : [termOf(first.text.slice(0, end))];
}

/** A repeat stays behind: moving it would push the next keyword out of the front. */
export function toFront(sequence: Sequence, terms: string[]): Sequence {
  const named = terms.flatMap((term) => sequence.parts.find((part) => answersTo(part, term)) ?? []);
  const fronted = [...new Set(named)];
  const inPlace = fronted.findIndex((part, index) => part !== sequence.parts[index]);
  if (inPlace < 0) return sequence;
  const moved = fronted.slice(inPlace);
  const rest = without(sequence, moved);
  // Before plain text a keyword needs no quotes or `#`, whatever list it came from.
  const isListed = (rest.parts[0] ?? moved[0]).isListed;
  const placed = moved.map((part) => ({ ...part, isListed, isFronted: true }));
  if (inPlace > 0) return withInsertedAfter(rest, inPlace - 1, placed);
  const [first, ...others] = rest.parts;
  const isIndented = first !== undefined && !isListed && rest.head.trim() === '';
  const unindented = isIndented
    ? { ...rest, head: '', parts: [{ ...first, indent: rest.head }, ...others] }
    : rest;
  return withInsertedBefore(unindented, 0, placed);
}

/** Takes a keyword to another's place: before it when coming from behind, and otherwise after it. */
export function movedTo(sequence: Sequence, term: string, target: string): Sequence {
  const [from, to] = [term, target].map((each) => sequence.parts.findIndex((part) => answersTo(part, each)));
  if (from < 0 || to < 0 || from === to) return sequence;
  const moved = { ...sequence.parts[from], isListed: sequence.parts[to].isListed };
  const rest = without(sequence, [sequence.parts[from]]);
  return from > to ? withInsertedBefore(rest, to, [moved]) : withInsertedAfter(rest, to - 1, [moved]);
}

/**
 * The runs of keywords that a sort stays within, each as its groups, which `;;;` joins. A sentence, a mark or a
 * line end ends a run, unless the list has one keyword a line. `|||` pins what precedes it, or follows a second one.
 */
function sortableRuns({ parts, separator = '' }: Sequence, leading: number): CaptionPart[][][] {
  const runs: CaptionPart[][][] = [[]];
  let isPinned = parts.some(({ kind, text }) => kind === 'mark' && text === '|||');
  let position = 0;
  for (const part of parts) {
    if (!isKeyword(part) || (startsLine(part) && !LINE_END.test(separator))) runs.push([]);
    if (part.kind === 'mark' && part.text === '|||') isPinned = !isPinned;
    if (!isKeyword(part)) continue;
    const run = runs[runs.length - 1];
    if (isJoined(part)) run.at(-1)?.push(part);
    else if (position >= leading && !isPinned) run.push([part]);
    position++;
  }
  return runs;
}

export function sortedAfter(sequence: Sequence, leading: number): Sequence {
  collator ??= new Intl.Collator('en', { numeric: true });
  const { compare } = collator;
  const runs = sortableRuns(sequence, leading);
  const sorted = runs.flatMap((run) => run.toSorted(([a], [b]) => compare(termOf(a.text), termOf(b.text))));
  return withPlacesTaken(sequence, runs.flat(), sorted);
}
