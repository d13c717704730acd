/** A caption as one ordered sequence. Parts come, go, move and are renamed, while the bytes between the others stay. */

import type { Caption } from '../caption';
import { termOf } from '../term';
import { ENDS_IN_STOP } from '../text/grammar';
import type { ListStyle } from '../text/list-style';
import { readLayout } from '../text/spans';
import { LINE_END, separatorOf } from '../text/style';

const keyOf = ({ text, path }: CaptionPart) => termOf(path ?? text);

export const answersTo = (part: CaptionPart, term: string) =>
  isKeyword(part) && (termOf(part.text) === term || (part.path !== undefined && termOf(part.path) === term));

/** A hierarchical keyword takes a plain name as its new leaf, and a name with `|` as its new path. */
export function renamed(keyword: CaptionPart, text: string): CaptionPart {
  if (text === keyword.text || text === keyword.path) return keyword;
  const named = { ...withText(keyword, text), isGiven: true };
  if (keyword.path === undefined) return named;
  const parents = text.includes('|') ? '' : keyword.path.slice(0, keyword.path.lastIndexOf('|') + 1);
  return { ...named, path: parents + text };
}

/** Keeps the first keyword of each key, or only of those `among`. A hierarchical one stands for its flat copy. */
export function withoutRepeats(sequence: Sequence, among?: Set<string>): Sequence {
  const seen = new Set<string>();
  for (const { text, path } of sequence.parts)
    if (path !== undefined && path !== text) seen.add(termOf(text));
  return withParts(sequence, (part) => {
    if (!isKeyword(part)) return part;
    const key = keyOf(part);
    if (seen.has(key) && (!among || among.has(key))) return undefined;
    seen.add(key);
    return part;
  });
}

/** Gives keywords new names. One with an empty name is removed, and two with the same name merge. */
export function withNames(sequence: Sequence, nameOf: (keyword: CaptionPart) => string): Sequence {
  const changed = new Set<string>();
  const named = withParts(sequence, (part) => {
    const next = isKeyword(part) ? renamed(part, nameOf(part).trim()) : part;
    if (next !== part) changed.add(keyOf(next)).add(termOf(next.text));
    return next.text === '' ? undefined : next;
  });
  return changed.size > 0 ? withoutRepeats(named, changed) : sequence;
}

export interface CaptionPart {
  /** A mark is `|||`, `BREAK` or a rule such as `---`. */
  kind: 'keyword' | 'sentence' | 'mark';
  text: string;
  /** Its index among the old caption's parts of its kind. Absent if it is new. */
  from?: number;
  /** A hierarchical keyword's whole path. */
  path?: string;
  /** The text between it and the part before. If absent, the writer chooses one. */
  gap?: string;
  /** The text of the part that `gap` followed in the file. After another, the gap may need mending. */
  follows?: string;
  /** The white space that the caption began with, which stays with this part when another goes in front. */
  indent?: string;
  /** Whether it is an item of a list with quotes, bullets or the like. */
  isListed?: boolean;
  /** Such an item's bytes, until its text changes. */
  source?: string;
  /** Such an item's text before the edit. */
  was?: string;
  /** Set where an edit gave the text, which must then read back as a part of this kind. */
  isGiven?: boolean;
  /** Set on a keyword that was taken to the front, where its place counts for more than how it reads. */
  isFronted?: boolean;
}

export interface Sequence {
  head: string;
  parts: CaptionPart[];
  tail: string;
  /** The last part's text in the file, which `tail` followed. */
  last?: string;
  /** The text's own separator between keywords, if it shows one. */
  separator?: string;
  listing?: ListStyle;
  /** Set where keywords and sentences are fields of their own, as in XMP, and not one text. */
  isFields?: boolean;
}

const MARK = /\|\|\||[A-Z]{5,}|([-*_])\1{2,}/g;
const OPENING_STOP = /^ ?[.。]/;

export const isKeyword = ({ kind }: CaptionPart) => kind === 'keyword';
export const isSentence = ({ kind }: CaptionPart) => kind === 'sentence';
export const isFinished = (part: CaptionPart) => isSentence(part) && ENDS_IN_STOP.test(part.text);
export const startsLine = ({ gap = '' }: CaptionPart) => LINE_END.test(gap);
/** Whether `;;;` joins it to the keyword before it. */
export const isJoined = ({ gap = '' }: CaptionPart) => gap.includes(';;;') && !LINE_END.test(gap);

export function readSequence(text: string): Sequence {
  const { spans, listing } = readLayout(text);
  const parts: CaptionPart[] = [];
  const counts = { keyword: 0, sentence: 0, mark: 0 };
  let read = 0;

  function add(kind: CaptionPart['kind'], words: string, start: number, end: number): CaptionPart {
    const gap = text.slice(read, start);
    read = end;
    parts.push({ kind, text: words, from: counts[kind]++, gap, follows: parts.at(-1)?.text });
    return parts[parts.length - 1];
  }

  function addMarksUpTo(end: number): void {
    const start = read;
    if (end - start < 3) return;
    for (const { 0: mark, index } of text.slice(start, end).matchAll(MARK))
      add('mark', mark, start + index, start + index + mark.length);
  }

  for (const span of spans) {
    const [start, end] = span.outer ?? [span.start, span.end];
    addMarksUpTo(start);
    const part = add(span.isSentence ? 'sentence' : 'keyword', span.text, start, end);
    if (span.outer) Object.assign(part, { isListed: true, source: text.slice(start, end), was: span.text });
  }
  addMarksUpTo(text.length);
  const [head, tail, last] = [parts[0]?.gap ?? '', text.slice(read), parts.at(-1)?.text];
  return { head, parts, tail, last, listing, separator: listing?.separator ?? separatorOf(text, spans) };
}

/** Fields read as a line of keywords, and a line for each sentence. */
export function sequenceOfFields({ keywords, sentences, paths }: Caption): Sequence {
  const parts = keywords.map(
    (text, from): CaptionPart => ({ kind: 'keyword', text, from, path: paths?.[from], gap: ', ' }),
  );
  for (const [from, text] of sentences.entries()) parts.push({ kind: 'sentence', text, from, gap: '\n' });
  return { head: '', parts, tail: '', isFields: true };
}

const lineEndsIn = (gap = '') => gap.split(LINE_END).length - 1;

/** Of the two gaps around a part that goes, the one that stays. */
function keptGap(previous: CaptionPart, gone: CaptionPart, next: CaptionPart): string | undefined {
  if (startsLine(gone) && startsLine(next)) {
    const gap = lineEndsIn(gone.gap) > lineEndsIn(next.gap) ? gone.gap : next.gap;
    return gap?.replace(OPENING_STOP, '');
  }
  if (startsLine(gone) || startsLine(next)) return (startsLine(gone) ? gone : next).gap;
  if (previous.kind === 'mark') return gone.gap;
  const closesList = isKeyword(previous) && OPENING_STOP.test(next.gap ?? '');
  return (next.kind === 'mark' || isJoined(gone) || closesList ? next : gone).gap;
}

/** The sequence with each part changed, and without those for which there is none. */
export function withParts(
  sequence: Sequence,
  change: (part: CaptionPart) => CaptionPart | undefined,
): Sequence {
  const parts: CaptionPart[] = [];
  let gone: CaptionPart | undefined;
  for (const old of sequence.parts) {
    const previous = parts.at(-1);
    const part = change(old);
    const around = gone && previous && { gap: keptGap(previous, gone, old), follows: undefined };
    if (part) parts.push(around ? { ...part, ...around } : part);
    gone = part ? undefined : { ...old, ...around };
  }
  return { ...sequence, parts };
}

export const withText = (part: CaptionPart, text: string): CaptionPart =>
  text === part.text ? part : { ...part, text, source: undefined };

/** Puts parts after the one at an index, on its line. */
export function withInsertedAfter(sequence: Sequence, index: number, inserted: CaptionPart[]): Sequence {
  const placed = inserted.map((part) => ({ ...part, gap: undefined }));
  return { ...sequence, parts: sequence.parts.toSpliced(index + 1, 0, ...placed) };
}

/** Puts parts before the one at an index, on its line. */
export function withInsertedBefore(sequence: Sequence, index: number, inserted: CaptionPart[]): Sequence {
  const next = sequence.parts.at(index);
  if (!next || inserted.length === 0) return withInsertedAfter(sequence, index - 1, inserted);
  const placed = inserted.map((part, at) => ({ ...part, gap: at === 0 ? next.gap : undefined }));
  return { ...sequence, parts: sequence.parts.toSpliced(index, 1, ...placed, { ...next, gap: undefined }) };
}

/** Gives the places of some parts to others. A run of parts counts as one, and brings its inner gaps along. */
export function withPlacesTaken(
  sequence: Sequence,
  places: CaptionPart[][],
  replacements: CaptionPart[][],
): Sequence {
  const replacementOf = new Map(places.map(([first], index) => [first, replacements[index]]));
  const leaving = new Set(places.flat());
  const parts = sequence.parts.flatMap((part) => {
    const [first, ...rest] = replacementOf.get(part) ?? [];
    if (!first) return leaving.has(part) ? [] : part;
    return [{ ...first, gap: part.gap, follows: part.follows }, ...rest];
  });
  return { ...sequence, parts };
}

export function isSameSequence(a: Sequence, b: Sequence): boolean {
  return (
    a.parts.length === b.parts.length &&
    a.tail === b.tail &&
    a.parts.every((part, index) => {
      const { kind, text, from, gap } = b.parts[index];
      return (
        part.kind === kind && part.text === text && part.from === from && (index === 0 || part.gap === gap)
      );
    })
  );
}
