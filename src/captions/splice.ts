/** A stretch of a text, in UTF-16 units. */
export interface Span {
  start: number;
  end: number;
}

/** The text that is to replace a span. */
export interface Splice extends Span {
  text: string;
}

/** Splices must not overlap. Insertions at one place keep their order. */
export function applySplices(text: string, splices: Splice[]): string {
  const parts: string[] = [];
  let from = 0;
  for (const splice of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    parts.push(text.slice(from, splice.start), splice.text);
    from = splice.end;
  }
  return [...parts, text.slice(from)].join('');
}

/** The span of a text outside which another is the same, and how much longer that one is. */
export interface Difference extends Span {
  growth: number;
}

/** How many leading places agree. `agree` compares a stretch of them, which strings do far sooner than a loop. */
function agreeing(limit: number, agree: (from: number, to: number) => boolean): number {
  let same = 0;
  for (let step = 2 ** 16; step >= 1; step /= 16)
    while (same + step <= limit && agree(same, same + step)) same += step;
  return same;
}

/** Undefined for equal texts. */
export function differenceBetween(old: string, text: string): Difference | undefined {
  const [shorter, growth] = [Math.min(old.length, text.length), text.length - old.length];
  const start = agreeing(shorter, (from, to) => old.slice(from, to) === text.slice(from, to));
  if (start === shorter && growth === 0) return undefined;
  const ending = (whole: string, from: number, to: number) =>
    whole.slice(whole.length - to, whole.length - from);
  const tail = agreeing(shorter - start, (from, to) => ending(old, from, to) === ending(text, from, to));
  return { start, end: old.length - tail, growth };
}

/** A piece of a text that does not keep the whole in memory, as a slice does. */
export const copyOf = (text: string, start: number, end: number) => structuredClone(text.slice(start, end));
