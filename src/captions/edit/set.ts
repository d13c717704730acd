/** Places keywords and sentences in a caption with the least change: new, moved and sorted ones, or a whole new set. */

import { termOf } from '../term';
import { COMMA } from '../text/pieces';
import { LINE_END } from '../text/style';
import { align, type Revised } from './align';
import {
  answersTo,
  type CaptionPart,
  isJoined,
  isKeyword,
  isSentence,
  renamed,
  type Sequence,
  startsLine,
  withInsertedAfter,
  withInsertedBefore,
  withParts,
  withPlacesTaken,
  withText,
} from './sequence';

// A fixed locale, so that everyone who shares a collection gets the same order.
let collator: Intl.Collator | undefined;

interface KeywordOrder {
  compare(a: CaptionPart, b: CaptionPart): number;
  /** Whether a keyword stays in place, if only such keywords precede it on its line. */
  leads?(keyword: CaptionPart): boolean;
}

const BY_NAME: KeywordOrder = {
  compare(a, b) {
    collator ??= new Intl.Collator('en', { numeric: true });
    return collator.compare(termOf(a.text), termOf(b.text));
  },
};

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
function sortableRuns({ parts, separator = '' }: Sequence, leading: number, { leads }: KeywordOrder) {
  const runs: CaptionPart[][][] = [[]];
  let isPinned = parts.some(({ kind, text }) => kind === 'mark' && text === '|||');
  let position = 0;
  let isLeading = true;
  for (const part of parts) {
    const opensLine = startsLine(part) && !LINE_END.test(separator);
    if (!isKeyword(part) || opensLine) runs.push([]);
    isLeading = (isLeading || opensLine) && isKeyword(part) && (isJoined(part) || leads?.(part) === true);
    if (part.kind === 'mark' && part.text === '|||') isPinned = !isPinned;
    if (!isKeyword(part)) continue;
    const run = runs[runs.length - 1];
    if (isJoined(part)) run.at(-1)?.push(part);
    else if (position >= leading && !isPinned && !isLeading) run.push([part]);
    position++;
  }
  return runs;
}

export function sortedAfter(sequence: Sequence, leading: number, order = BY_NAME): Sequence {
  const runs = sortableRuns(sequence, leading, order);
  const sorted = runs.flatMap((run) => run.toSorted(([a], [b]) => order.compare(a, b)));
  return withPlacesTaken(sequence, runs.flat(), sorted);
}

const filled = (texts: string[]) => texts.map((text) => text.trim()).filter(Boolean);

export const newKeyword = ({ listing }: Sequence, text: string): CaptionPart => ({
  kind: 'keyword',
  text,
  isGiven: true,
  isListed: listing !== undefined,
});

/**
 * Replaces the parts of one kind. Each wanted part comes with the old one that it is, if any. Old ones take each
 * other's places, a new one goes before the next old one, and `append` places those that come after them all.
 */
function withWanted(
  sequence: Sequence,
  isOfKind: (part: CaptionPart) => boolean,
  wanted: [part: CaptionPart, old?: CaptionPart][],
  append: (sequence: Sequence, parts: CaptionPart[]) => Sequence,
): Sequence {
  const staying = wanted.flatMap(([part, old]) => (old ? [[part]] : []));
  const kept = new Set(wanted.map(([, old]) => old));
  const thinned = withParts(sequence, (part) => (!isOfKind(part) || kept.has(part) ? part : undefined));
  const places = thinned.parts.filter(isOfKind).map((part) => [part]);
  let result = withPlacesTaken(thinned, places, staying);
  let place = -1;
  let waiting: CaptionPart[] = [];
  for (const [part, old] of wanted) {
    if (!old) waiting.push(part);
    else {
      place = result.parts.findIndex((each, index) => index > place && isOfKind(each));
      if (waiting.length > 0) result = withInsertedBefore(result, place, waiting);
      place += waiting.length;
      waiting = [];
    }
  }
  return append(result, waiting);
}

export function withKeywordsSet(sequence: Sequence, names: string[]): Sequence {
  const old = sequence.parts.filter(isKeyword);
  const aligned = align(old, filled(names), termOf);
  const isOther = ({ text, from }: Revised) => from === undefined || termOf(text) !== termOf(old[from].text);
  // One changed leaf is a correction. Among many, a new keyword must not inherit the parents of an old one.
  const corrects = aligned.length === old.length && aligned.filter(isOther).length === 1;
  const wanted = aligned.map((each): [CaptionPart, CaptionPart?] => {
    const before = each.from === undefined ? undefined : old[each.from];
    const isNew = !before || (before.path && isOther(each) && !corrects);
    return isNew ? [newKeyword(sequence, each.text)] : [renamed(before, each.text), before];
  });
  return withWanted(sequence, isKeyword, wanted, appended);
}

export function withSentencesSet(sequence: Sequence, texts: string[]): Sequence {
  const old = sequence.parts.filter(isSentence);
  const aligned = align(old, filled(texts));
  // A sentence that changes its place is the new text of the one that stood there, so a field keeps its own.
  const places = aligned.flatMap(({ from }) => from ?? []).sort((a, b) => a - b);
  const isListed = old.at(-1)?.isListed;
  const wanted = aligned.map(({ text, from }): [CaptionPart, CaptionPart?] => {
    if (from === undefined) return [{ kind: 'sentence', text, isGiven: true, isListed }];
    const before = old[places.shift() as number];
    return [text === before.text ? before : { ...withText(before, text), isGiven: true }, before];
  });
  return withWanted(sequence, isSentence, wanted, (result, parts) => {
    const last = result.parts.findLastIndex(isSentence);
    // A list with marks has to end its text, so a first sentence goes before it.
    if (last < 0 && result.parts[0]?.isListed && result.head === '')
      return withInsertedBefore(result, 0, parts);
    return withInsertedAfter(result, last < 0 ? result.parts.length - 1 : last, parts);
  });
}
