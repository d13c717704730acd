import { holdersOf, isNumeric, type RecordField } from './fields';
import type { RecordSet } from './record-set';
import { deviationOf, meanOf, tamed } from './statistics';

/**
 * A field as the thing to be predicted. A record's value is a sparse vector, keyed by the axes of a number or
 * vector, or by its terms' nodes in the graph.
 */
export interface PredictionTarget {
  forEach(row: number, visit: (key: number, amount: number) => void): void;
  /** The mean of all values: of a vector's axes, or the commonest terms' shares. */
  usual: Map<number, number>;
  /** The root mean square distance of a value from the mean. */
  spread: number;
}

/** Terms that are suggested for being common, with no neighbour that has them. */
const COMMON_TERMS = 50;

export function targetOf(records: RecordSet, field: RecordField): PredictionTarget {
  if (isNumeric(field)) {
    const axes = Array.from({ length: field.dimensions }, (_, axis) =>
      tamed(Float64Array.from(field.values, (vector) => vector?.[axis] ?? Number.NaN)),
    );
    return {
      forEach(row, visit) {
        for (let axis = 0; axis < axes.length; axis++) visit(axis, axes[axis][row]);
      },
      usual: new Map(axes.map(meanOf).entries()),
      spread: Math.hypot(...axes.map(deviationOf)),
    };
  }
  const { graph, nodes } = records.links;
  const holders = holdersOf(field).length;
  const shares = [...graph.tokens(field.name)].map((term) => [term, graph.count(term) / holders] as const);
  return {
    forEach(row, visit) {
      for (const term of graph.valuesOf(nodes[row], field.name)) visit(term, 1);
    },
    usual: new Map(shares.toSorted((a, b) => b[1] - a[1]).slice(0, COMMON_TERMS)),
    spread: Math.sqrt(shares.reduce((sum, [, share]) => sum + share * (1 - share), 0)),
  };
}

/** One step of a walk: each neighbour hands the weight of its link on to its values. */
export function estimateFrom(
  target: PredictionTarget,
  neighbours: Int32Array,
  weights: Float32Array,
): Map<number, number> {
  const rest = 1 - weights.reduce((sum, weight) => sum + weight, 0);
  const estimate = new Map<number, number>();
  for (const [key, amount] of target.usual) estimate.set(key, rest * amount);
  neighbours.forEach((row, i) => {
    target.forEach(row, (key, amount) => estimate.set(key, (estimate.get(key) ?? 0) + weights[i] * amount));
  });
  return estimate;
}

/** Turns an estimate into its difference from a record's value, and gives the length of that. */
export function subtractValue(estimate: Map<number, number>, target: PredictionTarget, row: number): number {
  target.forEach(row, (key, amount) => estimate.set(key, (estimate.get(key) ?? 0) - amount));
  let squares = 0;
  for (const difference of estimate.values()) squares += difference * difference;
  return Math.sqrt(squares);
}
