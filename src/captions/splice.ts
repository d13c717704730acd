import type { Revised } from './revise';
import type { Span } from './spans';
import { BARRIER, LINE_END } from './style';

/** A caption taken apart, so that spans can come and go while the bytes between the others stay. */
export interface Draft {
  parts: Part[];
  tail: string;
}

export interface Part {
  /** The text before the span. */
  gap: string;
  /** A listed span's text has its marks. */
  span: Pick<Span, 'text' | 'isSentence'> & { isListed?: boolean };
}

/** Of the gaps that a removal brings together, the one that says most about the layout stays. */
function strength(gap: string): number {
  if (gap.includes('|||')) return 3;
  if (LINE_END.test(gap)) return 2;
  return BARRIER.test(gap) ? 0 : 1;
}

export function draftOf(text: string, spans: Span[]): Draft {
  let from = 0;
  const parts = spans.map((span) => {
    const { outer, isSentence } = span;
    const gap = text.slice(from, outer?.[0] ?? span.start);
    from = outer?.[1] ?? span.end;
    return { gap, span: outer ? { text: text.slice(...outer), isSentence, isListed: true } : span };
  });
  return { parts, tail: text.slice(from) };
}

/** The draft with new texts for its parts, and without those that get none. */
export function withTexts({ parts: old, tail }: Draft, textOf: (part: Part) => string | undefined): Draft {
  const parts: Part[] = [];
  let pending: string | undefined;
  for (const part of old) {
    const { gap, span } = part;
    if (pending === undefined) pending = gap;
    else if (parts.length > 0 && strength(gap) > strength(pending)) pending = withoutStop(gap);
    const text = textOf(part);
    if (text === undefined) continue;
    parts.push({ gap: pending, span: text === span.text ? span : { ...span, text } });
    pending = undefined;
  }
  return { parts, tail: pending !== undefined && parts.at(-1)?.span.isSentence ? withoutStop(tail) : tail };
}

/** A list's closing full stop goes with its last keyword. */
function withoutStop(gap: string): string {
  return gap.replace(/^ ?[.。]/, '');
}

/** Puts keywords at the end of the last line that has any, or else of the first line, which trainers read. */
export function withKeywords(
  { parts, tail }: Draft,
  keywords: string[],
  lead: string,
  separator: string,
): Draft {
  if (keywords.length === 0) return { parts, tail };
  const lastKeyword = Math.max(
    0,
    parts.findLastIndex(({ span }) => !span.isSentence),
  );
  const nextLine = parts.findIndex(({ gap }, index) => index > lastKeyword && LINE_END.test(gap));
  const place = nextLine < 0 ? parts.length : nextLine;
  // Nothing new joins the keywords that `|||` keeps in front.
  const barrier = nextLine < 0 ? /^[ ,]*\|\|\| */.exec(tail)?.[0] : undefined;
  const firstGap = parts.length === 0 ? '' : (barrier?.replace(/^( +\|+)$/, '$1 ') ?? lead);
  const added = keywords.map((text, index) => ({
    gap: index === 0 ? firstGap : separator,
    span: { text, isSentence: false },
  }));
  return {
    parts: [...parts.slice(0, place), ...added, ...parts.slice(place)],
    tail: tail.slice(barrier?.length),
  };
}

/** Puts new sentences beside those that stay, or else after everything, behind `lead`. */
export function withSentences(draft: Draft, sentences: Revised[], lead: string, between: string): Draft {
  const parts = [...draft.parts];
  const sentenceFrom = (start: number) => parts.findIndex(({ span }, at) => at >= start && span.isSentence);
  let { tail } = draft;
  let place = sentenceFrom(0) < 0 ? parts.length : sentenceFrom(0);
  for (const { text, from } of sentences) {
    if (from !== undefined) {
      place = sentenceFrom(place) + 1;
      continue;
    }
    const span = { text, isSentence: true };
    const [before, after] = [parts[place - 1], parts[place]];
    if (before?.span.isSentence) parts.splice(place, 0, { gap: between, span });
    else if (after) parts.splice(place, 1, { gap: after.gap, span }, { ...after, gap: between });
    else {
      parts.push({ gap: before ? lead : '', span });
      tail = withoutStop(tail).replace(/^ ?,/, '');
    }
    place++;
  }
  return { parts, tail };
}

/** The text of a draft; `listEnd` goes after its last keyword. */
export function textOf({ parts, tail }: Draft, listEnd: string): string {
  const lastKeyword = parts.findLastIndex(({ span }) => !span.isSentence);
  return (
    parts.map(({ gap, span }, index) => gap + span.text + (index === lastKeyword ? listEnd : '')).join('') +
    tail
  );
}
