import { groupsOf, type Hold } from './order';
import type { Revised } from './revise';
import { type Draft, type Part, withTexts } from './splice';

const isKeyword = ({ span }: Part) => !span.isSentence;
const joins = (part: Part, previous: Part | undefined) =>
  previous !== undefined &&
  isKeyword(previous) &&
  isKeyword(part) &&
  /^[^|\r\n]*;;;[^|\r\n]*$/.test(part.gap);

/** What `|||` and `;;;` say of each keyword. */
export function holdsOf({ parts, tail }: Draft): Hold[] {
  const barriers = [...parts.map(({ gap }) => gap), tail].filter((gap) => gap.includes('|||')).length;
  let [group, zone] = [0, 0];
  return parts.flatMap((part, index) => {
    if (part.gap.includes('|||')) zone++;
    if (!joins(part, parts[index - 1])) group++;
    return isKeyword(part) ? { group, zone, isPinned: barriers > 0 && zone % 2 === 0 } : [];
  });
}

/** A draft whose groups are one part each. */
function joined({ parts: all, tail }: Draft): Draft {
  const parts: Part[] = [];
  for (const part of all) {
    const last = parts.at(-1);
    if (last && joins(part, last))
      last.span = { ...last.span, text: last.span.text + part.gap + part.span.text };
    else parts.push({ ...part });
  }
  return { parts, tail };
}

/**
 * Moves a draft's keywords, which stand as in `placed`, into the order of `wanted`. They take each other's places,
 * but a group moves as one, and a keyword that overtakes a pinned one gets a new place instead of pushing it out.
 */
export function reordered(draft: Draft, placed: Revised[], wanted: Revised[], separator: string): Draft {
  if (placed.every((keyword, index) => keyword === wanted[index])) return draft;
  const holds = holdsOf(draft);
  const holdByKeyword = new Map(placed.map((keyword, index) => [keyword, holds[index]]));
  const holdOf = (keyword: Revised) => holdByKeyword.get(keyword);
  const whole = joined(draft);
  const slots = whole.parts.filter(isKeyword);
  const slotOf = new Map(
    groupsOf(placed, holdOf).flatMap((group, index) => group.map((one) => [one, slots[index]])),
  );
  const order = [...new Map(wanted.map((keyword) => [slotOf.get(keyword) as Part, holdOf(keyword)]))];
  const lastPinned = order.findLastIndex(([, hold]) => hold?.isPinned && hold.zone === 0);
  const overtaking = new Set(
    order.slice(0, lastPinned + 1).flatMap(([slot, hold]) => (hold?.zone ? slot : [])),
  );
  const { parts, tail } = withTexts(whole, (part) => (overtaking.has(part) ? undefined : part.span.text));
  const after = parts.findIndex(isKeyword) + 1;
  parts.splice(after, 0, ...[...overtaking].map(({ span }) => ({ gap: separator, span })));
  let next = 0;
  return withTexts({ parts, tail }, (part) => (isKeyword(part) ? order[next++]?.[0] : part)?.span.text);
}
