import { distribute } from '../captions/edit/share-out';
import type { Origin } from '../captions/entry';
import type { WantedCaption } from '../captions/format';
import { keywordTargets, sentenceTargets } from './additions';
import type { OrderedEdit } from './variants';

/** A `set` comes before all of an item's other edits. */
const FIRST = -1;

/** Each origin's share of a `set`. Under `undefined` is what no origin can take. */
export function splitAmong(origins: Origin[], wanted: WantedCaption): Map<Origin | undefined, WantedCaption> {
  const parts = [...origins.map(({ caption }) => caption), { keywords: [], sentences: [] }];
  const portions = distribute(parts, wanted, (kind) => {
    const targets = kind === 'keywords' ? keywordTargets(origins) : sentenceTargets(origins);
    return targets.length > 0 ? targets.map((target) => origins.indexOf(target)) : [origins.length];
  });
  return new Map(portions.map((portion, part) => [origins[part], portion]));
}

export const isEmpty = ({ keywords = [], sentences = [] }: WantedCaption = {}) =>
  keywords.length + sentences.length === 0;

/** An origin's share as an edit. */
export function asSetEdit(portion: WantedCaption | undefined): OrderedEdit[] {
  return portion ? [{ order: FIRST, set: portion }] : [];
}
