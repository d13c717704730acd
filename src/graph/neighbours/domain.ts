import { dot, squaredDistance } from '../../math/vectors';
import type { CustomAttribute, VectorAttribute } from '../attributes';
import { grow } from '../lists';
import { dotSearch, euclideanSearch } from './bulk-search';

/** Vectors lie in pages, so that growing copies nothing and views stay valid. */
const PAGE_BITS = 10;
const PAGE_SIZE = 1 << PAGE_BITS;

export class VectorDomain implements Domain<Float32Array> {
  readonly bulk?: BulkSearch;
  private readonly pages: Float32Array[] = [];
  readonly dimensions: number;
  private readonly euclidean: boolean;

  constructor({ dimensions, metric }: VectorAttribute) {
    this.dimensions = dimensions;
    this.euclidean = metric === 'euclidean';
    this.bulk = (this.euclidean ? euclideanSearch : dotSearch)((slot) => this.get(slot), dimensions);
  }

  fault(value: unknown): string | undefined {
    if (!(value instanceof Float32Array) || value.length !== this.dimensions) {
      return `must be a Float32Array of ${this.dimensions} numbers`;
    }
    return Number.isFinite(dot(value, value)) ? undefined : 'must hold only finite numbers';
  }

  put(slot: number, value: Float32Array): void {
    this.pages[slot >> PAGE_BITS] ??= new Float32Array(PAGE_SIZE * this.dimensions);
    this.pages[slot >> PAGE_BITS].set(value, this.offset(slot));
  }

  /** Fills the slots from 0 on, in place: only a last page that is not full is copied. */
  adopt(vectors: Float32Array): void {
    const pageLength = PAGE_SIZE * this.dimensions;
    this.pages.length = 0;
    for (let start = 0; start < vectors.length; start += pageLength) {
      const page = vectors.subarray(start, start + pageLength);
      this.pages.push(grow(page, pageLength).subarray(0, pageLength));
    }
  }

  get(slot: number): Float32Array {
    return this.pages[slot >> PAGE_BITS].subarray(this.offset(slot), this.offset(slot) + this.dimensions);
  }

  similarity(query: Float32Array, slot: number): number {
    const page = this.pages[slot >> PAGE_BITS];
    const offset = this.offset(slot);
    return this.euclidean ? 0 - squaredDistance(query, page, offset) : dot(query, page, offset);
  }

  private offset(slot: number): number {
    return (slot & (PAGE_SIZE - 1)) * this.dimensions;
  }
}

/** One attribute's values, by slot, and the search among them. */
export interface Domain<V = unknown> {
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
