/** A set of clusters, in ascending order. */
export type Pattern = number[];

interface FrequentPattern {
  pattern: Pattern;
  /** The indices of the transactions that hold it. */
  transactionIds: number[];
}

/** Every pattern that at least `minSupport` transactions hold, shortest first (Agrawal and Srikant, 1994). */
export function apriori(transactions: Pattern[], minSupport: number): Pattern[] {
  /** The frequent patterns that are one cluster longer. Only the pattern's own transactions can contain them. */
  const extend = ({ pattern, transactionIds }: FrequentPattern): FrequentPattern[] => {
    const last = pattern.at(-1) ?? -Infinity;
    const candidates = new Map<number, FrequentPattern>();
    for (const id of transactionIds) {
      for (const cluster of transactions[id].filter((other) => other > last)) {
        const candidate = candidates.get(cluster) ?? { pattern: [...pattern, cluster], transactionIds: [] };
        candidate.transactionIds.push(id);
        candidates.set(cluster, candidate);
      }
    }
    return [...candidates.values()].filter((candidate) => candidate.transactionIds.length >= minSupport);
  };

  const levels: Pattern[][] = [];
  let level = extend({ pattern: [], transactionIds: [...transactions.keys()] });
  while (level.length > 0) {
    levels.push(level.map(({ pattern }) => pattern));
    level = level.flatMap(extend);
  }
  return levels.flat();
}

/** Definition 1: of the patterns with the same first and last cluster, one shortest is kept. */
export function pruneRedundant(patterns: Pattern[]): Pattern[] {
  const shortest = new Map<string, Pattern>();
  for (const pattern of patterns) {
    const ends = `${pattern[0]} ${pattern.at(-1)}`;
    if (pattern.length < (shortest.get(ends)?.length ?? Infinity)) shortest.set(ends, pattern);
  }
  return [...shortest.values()];
}
