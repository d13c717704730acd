import { dot, leadingAxes } from '../graph/index';
import { spread } from '../suggest/item-graph';
import type { Facet } from './facet';
import { holdersOf, type NumericField } from './fields';
import { standardised } from './statistics';

/** The leading axes are found among twice as many, from a sample of the vectors. */
const LEADING = 16;
const SAMPLE = 1000;

/** Long vectors are compared whole, and along their leading axes, where there is less noise. */
export function vectorFacets(field: NumericField, axes: Float64Array[]): Facet[] {
  const points = field.values.map(() => new Float32Array(axes.length));
  axes.forEach((axis, index) => {
    standardised(axis).forEach((value, row) => {
      points[row][index] = value || 0;
    });
  });
  const sample = spread([...holdersOf(field)], SAMPLE).map((row) => points[row]);
  const leading = leadingAxes(sample, 2 * LEADING).slice(0, LEADING);
  const projected = points.map((point) => Float32Array.from(leading, ({ axis }) => dot(axis, point)));
  return [points, projected].flatMap((each) => pointFacet(field, each) ?? []);
}

/** The points are centred, and a missing one is at the centre. */
function pointFacet(field: NumericField, points: Float32Array[]): Facet | undefined {
  const lengths = Float64Array.from(points, (point) => dot(point, point));
  const variance = lengths.reduce((sum, square) => sum + square, 0) / holdersOf(field).length;
  if (!(variance > 0)) return undefined;
  const squares = lengths.map((square, row) => (field.values[row] ? square : variance));
  return {
    field,
    addGaps(row, others, count, weight, out, offset) {
      for (let i = 0; i < count; i++) {
        const gap = squares[row] + squares[others[i]] - 2 * dot(points[row], points[others[i]]);
        if (gap > 0) out[offset + i] += (weight * gap) / (2 * variance);
      }
    },
  };
}
