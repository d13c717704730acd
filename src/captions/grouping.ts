/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Value, Key>(
  values: Iterable<Value>,
  keyOf: (value: Value) => Key,
): Map<Key, Value[]> {
  const groups = new Map<Key, Value[]>();
  for (const value of values) {
    const key = keyOf(value);
    const group = groups.get(key);
    if (group) group.push(value);
    else groups.set(key, [value]);
  }
  return groups;
}

/** How often each value occurs. */
export function tally<Value>(values: Iterable<Value>): Map<Value, number> {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** The value that occurs most, and how often. In a tie, the one that came first. */
export function commonest<Value>(
  values: Iterable<Value>,
  keyOf: (value: Value) => unknown = (value) => value,
): { value: Value; count: number } | undefined {
  const [group] = [...groupBy(values, keyOf).values()].sort((a, b) => b.length - a.length);
  return group && { value: group[0], count: group.length };
}

/** In a tie, the last in code order, so that the order in which items were read does not count. */
export const commonestText = (texts: string[]) => commonest(texts.toSorted().reverse());

/** Calls `make` once for each key. */
export function memoised<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => known.get(key) ?? ((known.has(key) ? known : known.set(key, make(key))).get(key) as Value);
}
