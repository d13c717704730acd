import { dot, leadingAxes, normalise, spread, sum } from '../math/index';
import { positionOf } from './cells';
import {
  columnOf,
  filledRows,
  isNumeric,
  type NumericField,
  type RecordField,
  rankedTally,
  type TermField,
} from './fields';
import { meanOf, ranksOf, standardised } from './statistics';

/**
 * One component of the distance between records: a squared Euclidean distance, about 1 for two random records. A
 * missing value has the mean distance to the values of its column.
 */
export interface Facet {
  field: RecordField;
  /** Adds `weight` times the distance from a row to each of the first `count` others, from `out[offset]` on. */
  addDistances(
    row: number,
    others: Int32Array,
    count: number,
    weight: number,
    out: Float64Array,
    offset: number,
  ): void;
}

/** The leading axes are found among twice as many, from a sample of the vectors. */
const LEADING = 16;
const SAMPLE = 1000;

/** Long vectors are compared whole, and along their leading axes, where there is less noise. */
function vectorFacets(field: NumericField, axes: Float64Array[]): Facet[] {
  const points = field.values.map(() => new Float32Array(axes.length));
  axes.forEach((axis, index) => {
    standardised(axis).forEach((value, row) => {
      points[row][index] = value || 0;
    });
  });
  const sample = spread([...filledRows(field)], SAMPLE).map((row) => points[row]);
  const leading = leadingAxes(sample, 2 * LEADING).slice(0, LEADING);
  const projected = points.map((point) => Float32Array.from(leading, ({ axis }) => dot(axis, point)));
  return [points, projected].flatMap((each) => pointFacet(field, each) ?? []);
}

/** The points are centred, and a missing one is at the centre. */
function pointFacet(field: NumericField, points: Float32Array[]): Facet | undefined {
  const lengths = Float64Array.from(points, (point) => dot(point, point));
  const variance = sum(lengths) / filledRows(field).length;
  if (!(variance > 0)) return undefined;
  const squares = lengths.map((square, row) => (field.values[row] ? square : variance));
  return {
    field,
    addDistances(row, others, count, weight, out, offset) {
      for (let i = 0; i < count; i++) {
        const distance = squares[row] + squares[others[i]] - 2 * dot(points[row], points[others[i]]);
        if (distance > 0) out[offset + i] += (weight * distance) / (2 * variance);
      }
    },
  };
}

/** Up to this many dimensions, each of a vector's gets a weight of its own. */
const FEW_DIMENSIONS = 16;
/** A column is also compared by rank if its z-scores and those of its ranks differ by this mean square. */
const SKEW = 0.1;

export function facetsOf(field: RecordField): Facet[] {
  if (isNumeric(field)) {
    const axes = Array.from({ length: field.dimensions }, (_, axis) => columnOf(field, axis));
    return axes.length > FEW_DIMENSIONS
      ? vectorFacets(field, axes)
      : axes.flatMap((axis) => scalarFacets(field, axis));
  }
  if (field.kind === 'identifier') return [];
  const counts = rankedTally(field.values.flatMap((terms = []) => [...new Set(terms)]));
  const [commonest = 0] = counts.values();
  if (field.kind !== 'category') return commonest > 1 ? [setFacet(field, counts)] : [];
  const positions = new Map([...counts.keys()].map((term) => [term, positionOf(term)]));
  const isOrdered = counts.size > 2 && ![...positions.values()].some(Number.isNaN);
  const line = Float64Array.from(field.values, (terms) => positions.get(terms?.[0] ?? '') ?? Number.NaN);
  return [
    ...(commonest > 1 && counts.size > 1 ? [categoryFacet(field, counts)] : []),
    ...(isOrdered ? scalarFacets(field, line) : []),
  ];
}

function scalarFacets(field: RecordField, numbers: Float64Array): Facet[] {
  const linear = standardised(numbers);
  if (!linear.some(Boolean)) return [];
  const ranked = standardised(ranksOf(numbers));
  const isSkewed = meanOf(linear.map((value, row) => (value - ranked[row]) ** 2)) > SKEW;
  return (isSkewed ? [linear, ranked] : [linear]).map((line) => {
    // Each row's position, then its variance.
    const points = new Float32Array(2 * line.length);
    line.forEach((value, row) => {
      if (Number.isNaN(value)) points[2 * row + 1] = 0.5;
      else points[2 * row] = value * Math.SQRT1_2;
    });
    return {
      field,
      addDistances(row, others, count, weight, out, offset) {
        const position = points[2 * row];
        const variance = points[2 * row + 1];
        for (let i = 0; i < count; i++) {
          const at = 2 * others[i];
          const difference = points[at] - position;
          out[offset + i] += weight * (difference * difference + variance + points[at + 1]);
        }
      },
    };
  });
}

function categoryFacet(field: TermField, counts: Map<string, number>): Facet {
  const codeOf = new Map([...counts.keys()].map((term, index) => [term, index + 1]));
  const codes = Int32Array.from(field.values, (terms) => codeOf.get(terms?.[0] ?? '') ?? 0);
  const total = codes.filter(Boolean).length;
  const shares = [...counts.values()].map((count) => count / total);
  // The chance that a missing value, code 0, differs from each code.
  const unknown = Float64Array.from([sum(shares.map((share) => share ** 2)), ...shares], (same) => 1 - same);
  return {
    field,
    addDistances(row, others, count, weight, out, offset) {
      const own = codes[row];
      for (let i = 0; i < count; i++) {
        const code = codes[others[i]];
        if (code === 0 || own === 0) out[offset + i] += weight * unknown[code + own];
        else if (code !== own) out[offset + i] += weight;
      }
    },
  };
}

/** The cosine distance between sets of terms, weighted by inverse document frequency. */
function setFacet(field: TermField, counts: Map<string, number>): Facet {
  const codeOf = new Map([...counts.keys()].map((term, index) => [term, index]));
  const idfs = [...counts.values()].map((count) => Math.log(1 + field.values.length / count));
  const lists = field.values.map((terms) => [...new Set(terms)].map((term) => codeOf.get(term) ?? 0));
  const codes = Int32Array.from(lists.flat());
  const weights = Float32Array.from(codes, (code) => idfs[code]);
  const starts = new Int32Array(lists.length + 1);
  lists.forEach((list, row) => {
    starts[row + 1] = starts[row] + list.length;
    normalise(weights.subarray(starts[row], starts[row + 1]));
  });
  const own = new Float32Array(counts.size);
  return {
    field,
    addDistances(row, others, count, weight, out, offset) {
      for (let at = starts[row]; at < starts[row + 1]; at++) own[codes[at]] = weights[at];
      for (let i = 0; i < count; i++) {
        let distance = 1;
        for (let at = starts[others[i]], end = starts[others[i] + 1]; at < end; at++)
          distance -= own[codes[at]] * weights[at];
        if (distance > 0) out[offset + i] += weight * distance;
      }
      for (let at = starts[row]; at < starts[row + 1]; at++) own[codes[at]] = 0;
    },
  };
}
