import { setImmediate } from 'node:timers/promises';
import type { Found, ItemFinder } from './item-finder';

/** A row that names an item. */
export interface Claim<Shard> extends Omit<Found, 'file'> {
  shard: Shard;
  row: number;
  /** An earlier row that names it as well. */
  rival?: Claim<Shard>;
}

export interface Matches<Shard> {
  claims: Map<string, Claim<Shard>>;
  /** For an item, a name that could mean it or another. */
  ambiguous: Map<string, string>;
  /** How many rows name no item, and the first such name. */
  unmatched: { count: number; example?: string };
}

/** Between so many rows, the indexer answers its calls. */
export const ROWS_A_STEP = 4096;

/** Gives each item the rows that name it most exactly. */
export async function matchRows<Shard>(
  shards: AsyncIterable<{ shard: Shard; names: string[] }> | Iterable<{ shard: Shard; names: string[] }>,
  finder: ItemFinder,
): Promise<Matches<Shard>> {
  const matches: Matches<Shard> = { claims: new Map(), ambiguous: new Map(), unmatched: { count: 0 } };
  const { claims, ambiguous, unmatched } = matches;
  const confused = new Set<string[]>();
  /** Each prefix is kept once, and not for each of a million rows. */
  const prefixes = new Map<string, string>();
  for await (const { shard, names } of shards) {
    for (const [row, name] of names.entries()) {
      if (row % ROWS_A_STEP === 0) await setImmediate();
      const found = finder.find(name);
      if (!Array.isArray(found)) {
        const { file, agreeing } = found;
        const prefix = prefixes.get(found.prefix) ?? found.prefix;
        prefixes.set(prefix, prefix);
        const known = claims.get(file);
        if (known && known.agreeing > agreeing) continue;
        claims.set(file, {
          shard,
          row,
          agreeing,
          prefix,
          rival: known?.agreeing === agreeing ? known : undefined,
        });
      } else if (found.length === 0) {
        unmatched.count++;
        unmatched.example ??= name;
      } else if (!confused.has(found)) {
        confused.add(found);
        for (const file of found) ambiguous.set(file, name);
      }
    }
  }
  unmatched.count += dropStrays(claims);
  return matches;
}

/**
 * If most files were in `/data`, then `/data/cats/1.png` is `cats/1.png`, even where that has gone and there is a
 * `dogs/1.png`. So a row is dropped if its prefix lies within one that more rows have. Returns how many were.
 */
function dropStrays<Shard>(claims: Map<string, Claim<Shard>>): number {
  const support = new Map<string, number>();
  for (const last of claims.values())
    for (const { prefix } of withRivals(last)) support.set(prefix, (support.get(prefix) ?? 0) + 1);
  const isStray = ([prefix, count]: [string, number]) =>
    [...prefix.matchAll(/\//g)].some(({ index }) => (support.get(prefix.slice(0, index + 1)) ?? 0) > count);
  const strays = new Set([...support].filter(isStray).map(([prefix]) => prefix));
  let dropped = 0;
  for (const [file, last] of strays.size > 0 ? claims : []) {
    const all = withRivals(last);
    const kept = all.filter(({ prefix }) => !strays.has(prefix));
    dropped += all.length - kept.length;
    for (const [index, claim] of kept.entries()) claim.rival = kept[index + 1];
    if (kept.length > 0) claims.set(file, kept[0]);
    else claims.delete(file);
  }
  return dropped;
}

export function withRivals<Shard>(last: Claim<Shard>): Claim<Shard>[] {
  const all = [];
  for (let claim: Claim<Shard> | undefined = last; claim; claim = claim.rival) all.push(claim);
  return all;
}
