import type { RecordFinding } from '../protocol/records';
import type { NumericField, TermField } from './fields';
import type { Predictor } from './predictor';
import type { RecordSet } from './record-set';
import { deviationOf, fencesOf, quantilesOf } from './statistics';
import { chancesOf, rounding } from './suggestions';

/** A normal error is this many standard deviations off once in 16,000 values. */
const SURPRISING = 4;
/** A category is doubtful if its chance is below this, in a field where few others' are. */
const UNLIKELY = 0.05;

/** 0 for what is no surprise, and otherwise from 0.5 to 1. */
export const scoreOf = (deviations: number) =>
  deviations >= SURPRISING ? deviations / (deviations + SURPRISING) : 0;

const numbersOf = ({ values }: NumericField) =>
  Float64Array.from(values, (vector) => vector?.[0] ?? Number.NaN);

/** Numbers far outside the rest of their column. */
export function beyondFences({ ids }: RecordSet, field: NumericField): RecordFinding[] {
  const numbers = numbersOf(field);
  const [low, high] = fencesOf(numbers);
  return ids.flatMap((file, row) => {
    const excess = Math.max(low - numbers[row], numbers[row] - high) / (high - low);
    if (!(excess > 0)) return [];
    const reason = `Its ${field.name} is ${numbers[row]}, far ${numbers[row] > high ? 'above' : 'below'} nearly all others.`;
    // The fences of a normal column are 14 deviations apart.
    const score = scoreOf(SURPRISING + 14 * excess);
    return { kind: 'outlier', file, attribute: field.name, term: `${numbers[row]}`, score, reason };
  });
}

/** Numbers far from their estimates, by the measure of the usual error and of how much their neighbours vary. */
export function oddNumbers({ ids }: RecordSet, field: NumericField, predictor: Predictor, rows: number[]) {
  const numbers = numbersOf(field);
  const round = rounding(field);
  const trials = rows.map((row) => {
    const { estimate, near } = predictor.estimate(row);
    const variety = deviationOf(Float64Array.from(near.subarray(0, 12), (other) => numbers[other]));
    return { row, expected: round(estimate)[0], variety };
  });
  const [usualVariety] = quantilesOf(
    Float64Array.from(trials, ({ variety }) => variety),
    [0.75],
  );
  // Nine normal errors in ten are within 1.645 deviations.
  const usualError = Math.max(
    quantilesOf(predictor.errors, [0.9])[0] / 1.645,
    0.05 * predictor.target.spread,
  );
  return trials.flatMap(({ row, expected, variety }): RecordFinding[] => {
    const deviation = usualError * Math.max(1, variety / Math.max(usualVariety, usualError) || 1);
    const score = scoreOf(Math.abs(numbers[row] - expected) / deviation);
    if (!(score > 0)) return [];
    const [term, other] = [`${numbers[row]}`, `${expected}`];
    const reason = `Its ${field.name} is ${term}, where records like it have about ${other}.`;
    return [{ kind: 'outlier', file: ids[row], attribute: field.name, term, other, score, reason }];
  });
}

/** Categories that the other fields speak against. Where those nearly always tell, such a record is an outlier. */
export function oddCategories(records: RecordSet, field: TermField, predictor: Predictor, rows: number[]) {
  const { graph, nodes } = records.links;
  // An error above √½ is a wrong first suggestion, or nearly so.
  const missed = predictor.errors.filter((error) => error > Math.SQRT1_2).length / predictor.errors.length;
  return rows.flatMap((row): RecordFinding[] => {
    const chances = chancesOf(field, predictor, predictor.estimate(row).estimate);
    const [own] = graph.valuesOf(nodes[row], field.name);
    const [best] = chances;
    const chance = chances.find(({ term }) => term === own)?.chance ?? 0;
    if (chance > UNLIKELY * (missed < 0.05 ? 3 : 1) || best.chance < 0.8) return [];
    const [term, other] = [graph.label(own), graph.label(best.term)];
    // A value that is rare everywhere is unlikely anywhere, and the other fields have no part in that.
    const gain = Math.max(0, 1 - missed / (1 - (predictor.target.usual.get(best.term) ?? 0)));
    const score = 0.7 * (best.chance - chance) * gain;
    const reason = `Its ${field.name} is "${term}", where records like it have "${other}".`;
    const kind = score >= 0.5 ? 'outlier' : 'doubtful';
    return score < 0.25
      ? []
      : [{ kind, file: records.ids[row], attribute: field.name, term, other, score, reason }];
  });
}
