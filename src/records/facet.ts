import type { RecordField } from './fields';

/**
 * One way in which records differ. Its gaps are squared Euclidean distances, about 1 for two records at random.
 * A missing value is as far from any other as the column's values are on average.
 */
export interface Facet {
  field: RecordField;
  /** Adds `weight` times the gap from a row to each of the first `count` others, from `out[offset]` on. */
  addGaps(
    row: number,
    others: Int32Array,
    count: number,
    weight: number,
    out: Float64Array,
    offset: number,
  ): void;
}
