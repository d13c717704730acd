import type { Entry } from '../../captions/entry';
import type { Collection } from '../../collection/collection';

/** A tally of each collection's entries, made when it is first asked for and from then on kept in step. */
export function following<Tally>(
  begin: () => Tally,
  count: (tally: Tally, entry: Entry, change: 1 | -1) => void,
): (collection: Collection) => Tally {
  const tallies = new WeakMap<Collection, Tally>();
  return (collection) => {
    const known = tallies.get(collection);
    if (known) return known;
    const tally = begin();
    tallies.set(collection, tally);
    collection.follow((entry, change) => count(tally, entry, change));
    return tally;
  };
}
