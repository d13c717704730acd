/** The steps of an edit that apply the folder's tag lists. */

import type { TagVocabulary } from '../format';
import { groupBy, memoised } from '../grouping';
import { categoryRank } from '../tag-lists/category-order';
import { spellTag, tagHabitsOf } from '../tag-lists/habits';
import type { TagRules } from '../tag-lists/rules';
import { leafOf, termOf, withinWeight } from '../term';
import { LINE_END } from '../text/style';
import {
  type CaptionPart,
  isKeyword,
  isSentence,
  type Sequence,
  startsLine,
  withInsertedAfter,
  withNames,
} from './sequence';
import { newKeyword, sortedAfter } from './set';

/** Tells the keywords that another step of the same edit removes, which these must not bring back. */
type IsRemoved = (keyword: string) => boolean;

const nameOf = ({ text, path }: CaptionPart) => path ?? text;
const isWeighted = (keyword: string) => withinWeight(keyword, () => 'x') !== 'x';

function spellerFor({ parts, isFields }: Sequence, { rules, habits, spaces }: TagVocabulary) {
  const own = tagHabitsOf([parts.filter(isKeyword).map(({ text }) => text)], rules, habits);
  // A photo program's keywords are often names, whose capitals are no habit.
  if (isFields) own.letterCase = undefined;
  if (spaces) own.underscores = false;
  return (tag: string) => spellTag(tag, own);
}

/** An alias merges with its tag, if the caption has that too, into the earlier place. A weight on either stays. */
export function withCanonicalTags(sequence: Sequence, lists: TagVocabulary, isRemoved: IsRemoved): Sequence {
  const keywords = sequence.parts.filter(isKeyword);
  const tags = new Map(keywords.map((part) => [part, lists.rules.canonical(nameOf(part))]));
  if (![...tags.values()].some(Boolean)) return sequence;
  const spell = spellerFor(sequence, lists);
  const names = new Map<CaptionPart, string>();
  for (const group of groupBy(keywords, (part) => termOf(tags.get(part) ?? part.text)).values()) {
    const tag = group.map((part) => tags.get(part)).find(Boolean);
    if (!tag) continue;
    const present = group.find((part) => !tags.get(part));
    const weighted = group.find(({ text }) => isWeighted(text));
    const name = withinWeight((weighted ?? group[0]).text, () => present?.text ?? spell(tag));
    for (const part of group) names.set(part, isRemoved(tag) ? '' : name);
  }
  return withNames(sequence, (part) => names.get(part) ?? part.text);
}

/** The index of the last of the keywords that stand together with this one: no line end, mark or sentence between. */
function endOfRun({ parts, separator = '' }: Sequence, start: number): number {
  const isSameLine = (part?: CaptionPart): part is CaptionPart =>
    part !== undefined && (!startsLine(part) || (isKeyword(part) && LINE_END.test(separator)));
  let end = start;
  while (isSameLine(parts[end + 1]) && isKeyword(parts[end + 1])) end++;
  // In "Anna, a woman in red." the keyword and the sentence read as one, so nothing goes between them.
  if (end === start && /^\p{Ll}/u.test(parts[end + 1]?.text ?? ''))
    while (isSameLine(parts[end + 1]) && isSentence(parts[end + 1])) end++;
  return end;
}

/** A parent in the cause's own path keeps its place in that hierarchy. */
function parentPath({ path }: CaptionPart, tag: string): string | undefined {
  const parents = path?.split('|').slice(0, -1) ?? [];
  const depth = parents.findLastIndex((name) => termOf(name) === termOf(tag));
  return depth < 0 ? undefined : parents.slice(0, depth + 1).join('|');
}

/** Each implied tag follows the keywords that its first cause stands among. */
export function withImpliedTags(sequence: Sequence, lists: TagVocabulary, isRemoved: IsRemoved): Sequence {
  const { rules, elsewhere = [] } = lists;
  const keyOf = (keyword: string) => termOf(rules.canonical(keyword) ?? leafOf(keyword));
  const had = groupBy([...sequence.parts.filter(isKeyword).map(nameOf), ...elsewhere], keyOf);
  const isHad = (name: string) =>
    had
      .get(keyOf(name))
      ?.some((other) => termOf(other) === termOf(name) || !other.includes('|') || !name.includes('|'));
  let spell: ReturnType<typeof spellerFor> | undefined;
  let result = sequence;
  // New keywords come later in the caption, and so are causes in their turn.
  for (let index = 0; index < result.parts.length; index++) {
    const cause = result.parts[index];
    if (!isKeyword(cause)) continue;
    const added: CaptionPart[] = [];
    for (const tag of rules.implied(nameOf(cause))) {
      const path = parentPath(cause, tag);
      if (isHad(path ?? tag) || isRemoved(path ?? tag)) continue;
      spell ??= spellerFor(sequence, lists);
      const text = path ?? spell(tag);
      had.set(keyOf(text), [...(had.get(keyOf(text)) ?? []), text]);
      added.push({ ...newKeyword(sequence, text), isListed: cause.isListed, path });
    }
    if (added.length > 0) result = withInsertedAfter(result, endOfRun(result, index), added);
  }
  return result;
}

/** Keywords that open a line stay there if they are `fronted` or, like a trigger word, in no list. */
export function sortingByCategory(rules: TagRules, leading: number, fronted: string[]) {
  const rankOf = memoised((keyword: string) => categoryRank(rules, keyword));
  return (sequence: Sequence) =>
    sortedAfter(sequence, leading, {
      compare: (a, b) => rankOf(nameOf(a)) - rankOf(nameOf(b)),
      leads: (part) => fronted.includes(termOf(part.text)) || !rules.knows(nameOf(part)),
    });
}
