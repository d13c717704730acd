import { spread, sum } from '../math/index';
import type { ValueSuggestion } from '../protocol/records';
import { numberOf } from './cells';
import type { NumericField, TermField } from './fields';
import type { Predictor } from './predictor';
import type { RecordSet } from './record-set';
import { meanOf, quantilesOf } from './statistics';

/** An estimate counts as right within this many of the column's standard deviations. */
const TOLERANCE = 0.5;
const MOST_DIGITS = 12;

const decimalsIn = (value: number) => {
  const [digits, exponent] = Number(value.toPrecision(MOST_DIGITS)).toExponential().split('e');
  return Math.max(0, digits.replace(/\D/g, '').length - 1 - Number(exponent));
};

/** Rounds as the column's numbers are rounded, and stays within their range. */
export function rounding({ values, dimensions }: NumericField): (estimate: Map<number, number>) => number[] {
  const lows = new Float64Array(dimensions).fill(Infinity);
  const highs = new Float64Array(dimensions).fill(-Infinity);
  const sample = spread(
    values.filter((vector) => vector !== undefined),
    100,
  ).flat();
  const decimals = Math.min(100, quantilesOf(Float64Array.from(sample, decimalsIn), [0.9])[0]);
  for (const vector of values) {
    vector?.forEach((value, axis) => {
      lows[axis] = Math.min(lows[axis], value);
      highs[axis] = Math.max(highs[axis], value);
    });
  }
  return (estimate) =>
    Array.from(lows, (low, axis) => {
      const value = Math.min(highs[axis], Math.max(low, estimate.get(axis) ?? 0));
      return Number(value.toFixed(decimals)) || 0;
    });
}

export type Suggester = (row: number, top: number) => ValueSuggestion[];

export function numberSuggester(field: NumericField, predictor: Predictor): Suggester {
  const { errors, target } = predictor;
  const round = rounding(field);
  const hits = errors.filter((each) => each <= TOLERANCE * target.spread + 1e-9).length;
  // Laplace's rule of succession, so that a few records give no certainty.
  const confidence = (hits + 1) / (errors.length + 2);
  const error = Number(Math.sqrt(meanOf(errors.map((each) => each * each))).toPrecision(3));
  return (row) => {
    if (errors.length === 0) return [];
    const vector = round(predictor.estimate(row).estimate);
    const value = field.kind === 'number' ? vector[0] : vector;
    return [{ term: JSON.stringify(value), confidence, value, error }];
  };
}

/** The share of each probability that comes from the column's frequencies, so that no estimate is certain. */
const SMOOTHING = 0.01;

/** Terms' nodes with their chances, best first. A category's chances add up to 1. */
export function termProbabilities({ kind }: TermField, { target }: Predictor, estimate: Map<number, number>) {
  const scores = [...estimate].map(([term, score]) => ({
    term,
    chance: (1 - SMOOTHING) * Math.max(0, score) + SMOOTHING * (target.prior.get(term) ?? 0),
  }));
  const total = kind === 'category' ? sum(scores.map(({ chance }) => chance)) : 1;
  return scores
    .filter(({ chance }) => chance > 0)
    .sort((a, b) => b.chance - a.chance)
    .map(({ term, chance }) => ({ term, chance: Math.min(1, chance / total) }));
}

export function termSuggester(records: RecordSet, field: TermField, predictor: Predictor): Suggester {
  const { graph } = records.links;
  const isList = field.kind === 'set' || field.kind === 'text';
  return (row, top) => {
    const own = isList ? field.values[row] : undefined;
    return termProbabilities(field, predictor, predictor.estimate(row, { fromOwn: isList }).estimate)
      .map(({ term, chance }) => ({ term: graph.label(term), confidence: chance }))
      .filter(({ term }) => !own?.includes(term) && !field.stopWords?.has(term))
      .slice(0, top)
      .map((each) =>
        isList || Number.isNaN(numberOf(each.term)) ? each : { ...each, value: numberOf(each.term) },
      );
  };
}
