import type { RecordFinding } from '../protocol/records';
import { spread } from '../suggest/item-graph';
import { holdersOf, type NumericField, type TermField } from './fields';
import type { Predictor } from './predictor';
import type { RecordSet } from './record-set';
import { deviationOf, fencesOf, quantilesOf } from './statistics';
import { chancesOf, rounding } from './suggestions';

/** A normal error is this many standard deviations off once in 16,000 values. */
const SURPRISING = 4;
/** A category is doubtful if its chance is below this. */
const UNLIKELY = 0.1;
/** The highest score of a category: that of a number nine deviations off. */
const SUREST = 0.7;

/** 0 for what is no surprise, and otherwise from 0.5 to 1. */
export const scoreOf = (deviations: number) =>
  deviations >= SURPRISING ? deviations / (deviations + SURPRISING) : 0;

const numbersOf = ({ values }: NumericField) =>
  Float64Array.from(values, (vector) => vector?.[0] ?? Number.NaN);

/** What is wrong with one field of a row that has it. The rows `without` are no evidence. */
export type RowCheck = (row: number, without?: Set<number>) => RecordFinding | undefined;

/** For a number far outside the rest of its column. */
export function rangeCheck({ ids }: RecordSet, field: NumericField): RowCheck {
  const numbers = numbersOf(field);
  const [low, high] = fencesOf(numbers);
  return (row) => {
    const excess = Math.max(low - numbers[row], numbers[row] - high) / (high - low);
    if (!(excess > 0)) return undefined;
    const reason = `Its ${field.name} is ${numbers[row]}, far ${numbers[row] > high ? 'above' : 'below'} nearly all others.`;
    // The fences of a normal column are 14 deviations apart.
    const score = scoreOf(SURPRISING + 14 * excess);
    return { kind: 'outlier', file: ids[row], attribute: field.name, term: `${numbers[row]}`, score, reason };
  };
}

/** For a number far from its estimate, by the measure of the usual error and of how much its neighbours vary. */
export function numberCheck({ ids }: RecordSet, field: NumericField, predictor: Predictor): RowCheck {
  const numbers = numbersOf(field);
  const round = rounding(field);
  const varietyOf = (near: Int32Array) =>
    deviationOf(Float64Array.from(near.subarray(0, 12), (row) => numbers[row]));
  const varieties = spread([...holdersOf(field)], 100).map((row) => varietyOf(predictor.estimate(row).near));
  // Nine normal errors in ten are within 1.645 deviations.
  const usualError = Math.max(
    quantilesOf(predictor.errors, [0.9])[0] / 1.645,
    0.05 * predictor.target.spread,
  );
  const usualVariety = Math.max(usualError, ...quantilesOf(Float64Array.from(varieties), [0.75]));
  return (row, without) => {
    const { estimate, near } = predictor.estimate(row, { without });
    const [expected] = round(estimate);
    const deviation = usualError * Math.max(1, varietyOf(near) / usualVariety);
    const score = scoreOf(Math.abs(numbers[row] - expected) / deviation);
    if (!(score > 0)) return undefined;
    const [term, other] = [`${numbers[row]}`, `${expected}`];
    const reason = `Its ${field.name} is ${term}, where records like it have about ${other}.`;
    return { kind: 'outlier', file: ids[row], attribute: field.name, term, other, score, reason };
  };
}

/** For a category that the other fields speak against. Where those nearly always tell, the record is an outlier. */
export function categoryCheck(records: RecordSet, field: TermField, predictor: Predictor): RowCheck {
  const { graph, nodes } = records.links;
  // An error above √½ is a wrong first suggestion, or nearly so.
  const missed = predictor.errors.filter((error) => error > Math.SQRT1_2).length / predictor.errors.length;
  return (row, without) => {
    const chances = chancesOf(field, predictor, predictor.estimate(row, { without }).estimate);
    const [own] = graph.valuesOf(nodes[row], field.name);
    const [best] = chances;
    const chance = chances.find(({ term }) => term === own)?.chance ?? 0;
    if (chance > UNLIKELY || best.chance < 1 - 2 * UNLIKELY) return undefined;
    // How much better than the column's mode the other fields tell. A rare value is unlikely anywhere.
    const skill = 1 - missed / (1 - Math.max(...predictor.target.usual.values()));
    const score = SUREST * (best.chance - chance) * skill;
    if (!(score >= 0.25)) return undefined;
    const [term, other] = [graph.label(own), graph.label(best.term)];
    const reason = `Its ${field.name} is "${term}", where records like it have "${other}".`;
    const kind = score >= 0.5 ? 'outlier' : 'doubtful';
    return { kind, file: records.ids[row], attribute: field.name, term, other, score, reason };
  };
}
