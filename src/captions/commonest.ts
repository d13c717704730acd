/** The value that occurs most, and how often. In a tie, the one that came first. */
export function commonest<Value>(
  values: Iterable<Value>,
  keyOf: (value: Value) => unknown = (value) => value,
): { value: Value; count: number } | undefined {
  const tallies = new Map<unknown, { value: Value; count: number }>();
  for (const value of values) {
    const key = keyOf(value);
    const tally = tallies.get(key) ?? { value, count: 0 };
    tally.count++;
    tallies.set(key, tally);
  }
  return [...tallies.values()].sort((a, b) => b.count - a.count)[0];
}
