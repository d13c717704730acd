import type { CustomAttribute } from '../attributes';

/** One attribute's values, by slot, and the search among them. */
export interface Domain<V = unknown> {
  /** What is wrong with the value, if anything. */
  fault(value: unknown): string | undefined;
  put(slot: number, value: V): void;
  get(slot: number): V;
  similarity(query: V, slot: number): number;
  /** Without one, values are searched for one at a time. */
  readonly bulk?: BulkSearch;
}

export interface BulkSearch {
  /** The share of all values above which searching for all at once is quicker than one at a time. */
  readonly breakEven: number;
  /**
   * Proposes, once, every candidate whose similarity to a slot may reach `floors[slot]`.
   * The floors rise as candidates are proposed.
   */
  run(slots: readonly number[], floors: Float32Array, propose: Propose): void;
}

export type Propose = (slot: number, candidate: number) => void;

export function customDomain<V>(attribute: CustomAttribute<V>): Domain<V> {
  const values: V[] = [];
  return {
    fault: () => undefined,
    put(slot, value) {
      values[slot] = value;
    },
    get: (slot) => values[slot],
    similarity: (query, slot) => attribute.similarity(query, values[slot]),
  };
}
