import { shareOut } from '../captions/edit/share-out';
import type { Origin } from '../captions/entry';
import type { WantedCaption } from '../captions/format';
import { sentenceTakersOf, takersOf } from './additions';
import type { Variant } from './variants';

/** A `set` comes before all of an item's other edits. */
const FIRST = -1;

/** Each origin's share of a `set`. Under `undefined` is what no origin can take. */
export function sharesOf(origins: Origin[], wanted: WantedCaption): Map<Origin | undefined, WantedCaption> {
  const parts = [...origins.map(({ caption }) => caption), { keywords: [], sentences: [] }];
  const shares = shareOut(parts, wanted, (kind) => {
    const takers = kind === 'keywords' ? takersOf(origins) : sentenceTakersOf(origins);
    return takers.length > 0 ? takers.map((taker) => origins.indexOf(taker)) : [origins.length];
  });
  return new Map(shares.map((share, part) => [origins[part], share]));
}

export const isEmpty = ({ keywords = [], sentences = [] }: WantedCaption = {}) =>
  keywords.length + sentences.length === 0;

/** An origin's share as an edit. */
export function settingFor(share: WantedCaption | undefined): Variant[] {
  return share ? [{ order: FIRST, set: share }] : [];
}
