import { holdersOf, type NumericField, type TermField } from './fields';

const RANGES = 8;

/** A number field as a category: about equally filled ranges, each named by its median. */
export function inRanges(field: NumericField): TermField & { termFor(value: number): string | undefined } {
  const sorted = Float64Array.from(holdersOf(field), (row) => field.values[row]?.[0] ?? 0).sort();
  const at = (share: number) => sorted[Math.floor(share * sorted.length)];
  const starts = [...new Set(Array.from({ length: RANGES }, (_, i) => at(i / RANGES)))];
  const medians = starts.map((start, i) => {
    const members = sorted.filter((value) => value >= start && !(value >= starts[i + 1]));
    return members[members.length >> 1]?.toString();
  });
  const termFor = (value: number) =>
    Number.isNaN(value)
      ? undefined
      : medians[
          Math.max(
            0,
            starts.findLastIndex((start) => start <= value),
          )
        ];
  const values = field.values.map((vector) => vector && [termFor(vector[0]) ?? '']);
  return { name: field.name, kind: 'category', values, termFor };
}
