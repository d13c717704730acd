/** How the keywords of a caption are told apart, and what becomes of them under new names. */

import { termOf } from '../term';
import { type CaptionPart, isKeyword, type Sequence, withParts, withText } from './sequence';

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
