/** The one cache of values that are derived from a collection. */
import type { Entry } from '../captions/entry';
import type { Collection } from '../collection/collection';

/**
 * A value that is computed when it is first asked for, and kept as long as its owner is. It is computed again when,
 * and only when, one of its inputs is no longer the same.
 */
export function derived<Owner extends object, Value, Rest extends unknown[] = []>(
  compute: (owner: Owner, ...rest: Rest) => Value,
  inputsOf: (owner: Owner, ...rest: Rest) => unknown[] = () => [],
): (owner: Owner, ...rest: Rest) => Value {
  const cache = new WeakMap<Owner, { inputs: unknown[]; value: Value }>();
  return (owner, ...rest) => {
    const inputs = inputsOf(owner, ...rest);
    const known = cache.get(owner);
    if (known && inputs.every((input, at) => input === known.inputs[at])) return known.value;
    const value = compute(owner, ...rest);
    cache.set(owner, { inputs, value });
    return value;
  };
}

/** A tally of a collection's entries. It has no inputs, since each entry that comes or goes updates it. */
export function tallied<Tally>(
  begin: () => Tally,
  count: (tally: Tally, entry: Entry, change: 1 | -1) => void,
): (collection: Collection) => Tally {
  return derived((collection: Collection) => {
    const tally = begin();
    collection.follow((entry, change) => count(tally, entry, change));
    return tally;
  });
}
