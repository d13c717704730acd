import { sum } from '../math/index';
import { columnOf, filledRows, isNumeric, type RecordField } from './fields';
import type { RecordSet } from './record-set';
import { deviationOf, meanOf, winsorised } from './statistics';

/**
 * A field as the thing to be predicted. A record's value is a sparse vector, keyed by the axes of a number or
 * vector, or by its terms' nodes in the graph.
 */
export interface PredictionTarget {
  forEach(row: number, visit: (key: number, amount: number) => void): void;
  /** The mean value: of each axis of a vector, or the frequency of each of the commonest terms. */
  prior: Map<number, number>;
  /** The root mean square distance of a value from the mean. */
  spread: number;
}

/** Terms that are suggested for being common, with no neighbour that has them. */
const COMMON_TERMS = 50;

export function targetOf(records: RecordSet, field: RecordField): PredictionTarget {
  if (isNumeric(field)) {
    const axes = Array.from({ length: field.dimensions }, (_, axis) => winsorised(columnOf(field, axis)));
    return {
      forEach(row, visit) {
        for (let axis = 0; axis < axes.length; axis++) visit(axis, axes[axis][row]);
      },
      prior: new Map(axes.map(meanOf).entries()),
      spread: Math.hypot(...axes.map(deviationOf)),
    };
  }
  const { graph, nodes } = records.links;
  const count = filledRows(field).length;
  const shares = [...graph.tokens(field.name)].map((term) => [term, graph.count(term) / count] as const);
  return {
    forEach(row, visit) {
      for (const term of graph.valuesOf(nodes[row], field.name)) visit(term, 1);
    },
    prior: new Map(shares.toSorted((a, b) => b[1] - a[1]).slice(0, COMMON_TERMS)),
    spread: Math.sqrt(sum(shares.map(([, share]) => share * (1 - share)))),
  };
}

/** The weighted sum of the neighbours' values. The prior gets what the weights lack of 1. */
export function estimateFrom(
  target: PredictionTarget,
  neighbours: Int32Array,
  weights: Float32Array,
): Map<number, number> {
  const rest = 1 - sum(weights);
  const estimate = new Map<number, number>();
  for (const [key, amount] of target.prior) estimate.set(key, rest * amount);
  neighbours.forEach((row, i) => {
    target.forEach(row, (key, amount) => estimate.set(key, (estimate.get(key) ?? 0) + weights[i] * amount));
  });
  return estimate;
}

/** Subtracts a record's value from an estimate in place, and returns the length of the residual. */
export function subtractValue(estimate: Map<number, number>, target: PredictionTarget, row: number): number {
  target.forEach(row, (key, amount) => estimate.set(key, (estimate.get(key) ?? 0) - amount));
  let squares = 0;
  for (const difference of estimate.values()) squares += difference * difference;
  return Math.sqrt(squares);
}
