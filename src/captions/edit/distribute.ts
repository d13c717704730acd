import type { Caption } from '../caption';
import type { WantedCaption } from '../format';
import { termOf } from '../term';
import { align, isRising, keepsOrder } from './align';

type PartKind = keyof WantedCaption;

/** A keyword or sentence of the whole caption, with each place that has it. */
interface LocatedText {
  text: string;
  path?: string;
  places: { part: number; at: number }[];
}

const KEYS = { keywords: termOf, sentences: String };

function merged(parts: Caption[], kind: PartKind): LocatedText[] {
  const keyOf = KEYS[kind];
  const all: LocatedText[] = [];
  for (const [part, caption] of parts.entries()) {
    const earlier = [...all];
    for (const [at, text] of caption[kind].entries()) {
      const path = kind === 'keywords' ? caption.paths?.[at] : undefined;
      const same = earlier.find(
        (other) => keyOf(other.text) === keyOf(text) && (!path || !other.path || other.path === path),
      );
      if (same) {
        same.path ??= path;
        same.places.push({ part, at });
      } else all.push({ text, path, places: [{ part, at }] });
    }
  }
  return all;
}

function portionsOf(parts: Caption[], kind: PartKind, wanted: string[], findTargets: () => number[]) {
  const old = merged(parts, kind);
  const aligned = align(old, wanted, KEYS[kind]);
  if (!isRising(aligned.flatMap(({ from }) => (from === undefined ? [] : old[from].places[0].part)))) {
    throw new Error(`These ${kind} are kept in different places, so they cannot be put in this order.`);
  }
  const targets = aligned.some(({ from }) => from === undefined) ? findTargets() : [];
  return parts.map((caption, part) => {
    const own = aligned.flatMap(({ text, from }): { text: string; from?: number; at: number }[] => {
      if (from === undefined) return targets.includes(part) ? [{ text, at: Number.MAX_SAFE_INTEGER }] : [];
      return old[from].places
        .filter((place) => place.part === part)
        .map(({ at }) => ({ text: text === old[from].text ? caption[kind][at] : text, from, at }));
    });
    // A part may have an order of its own, which stays unless the change is about order.
    if (keepsOrder(own) && !targets.includes(part)) own.sort((a, b) => a.at - b.at);
    return own.map(({ text }) => text);
  });
}

/**
 * What each part of a caption must hold for the whole to be as wanted. A change goes to the parts that have the
 * text. New text goes to the parts that `findTargets` names, which is called only if there is any.
 */
export function distribute(
  parts: Caption[],
  wanted: WantedCaption,
  findTargets: (kind: PartKind) => number[],
): WantedCaption[] {
  const [keywords, sentences] = (['keywords', 'sentences'] as const).map((kind) => {
    const texts = wanted[kind]?.map((text) => text.trim()).filter(Boolean);
    return texts && portionsOf(parts, kind, texts, () => findTargets(kind));
  });
  return parts.map((_, part) => ({ keywords: keywords?.[part], sentences: sentences?.[part] }));
}
