import { shuffled, spread, sum } from '../math/index';
import type { RecordFinding } from '../protocol/records';
import type { Facet } from './facets';
import { columnOf, filledRows, isNumeric, type NumericField, type TermField } from './fields';
import { distances, Neighbours } from './neighbours';
import { Predictor } from './predictor';
import type { RecordSet } from './record-set';
import { deviationOf, fencesOf, quantilesOf } from './statistics';
import { rounding, termProbabilities } from './suggestions';

/** A normal error is this many standard deviations off once in 16,000 values. */
const SURPRISING = 4;
/** A category is doubtful if its chance is below this. */
const UNLIKELY = 0.1;
/** The highest score of a category: that of a number nine deviations off. */
const SUREST = 0.7;

/** Maps a z-score to a score from 0.5 to 1, or to 0 if it is below `SURPRISING`. */
const scoreOf = (deviations: number) =>
  deviations >= SURPRISING ? deviations / (deviations + SURPRISING) : 0;

/** What is wrong with one field of a row that has it. The rows `without` are no evidence. */
type RowCheck = (row: number, without?: Set<number>) => RecordFinding | undefined;

/** Finds numbers that are outside the fences of their column. */
function rangeCheck({ ids }: RecordSet, field: NumericField): RowCheck {
  const numbers = columnOf(field);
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

/** Finds numbers far from their estimate, relative to the usual error and to the deviation among the neighbours. */
function numberCheck({ ids }: RecordSet, field: NumericField, predictor: Predictor): RowCheck {
  const numbers = columnOf(field);
  const round = rounding(field);
  const localDeviation = (near: Int32Array) =>
    deviationOf(Float64Array.from(near.subarray(0, 12), (row) => numbers[row]));
  const localDeviations = spread([...filledRows(field)], 100).map((row) =>
    localDeviation(predictor.estimate(row).near),
  );
  // Nine normal errors in ten are within 1.645 deviations.
  const usualError = Math.max(
    quantilesOf(predictor.errors, [0.9])[0] / 1.645,
    0.05 * predictor.target.spread,
  );
  const usualDeviation = Math.max(usualError, ...quantilesOf(Float64Array.from(localDeviations), [0.75]));
  return (row, without) => {
    const { estimate, near } = predictor.estimate(row, { without });
    const [expected] = round(estimate);
    const deviation = usualError * Math.max(1, localDeviation(near) / usualDeviation);
    const score = scoreOf(Math.abs(numbers[row] - expected) / deviation);
    if (!(score > 0)) return undefined;
    const [term, other] = [`${numbers[row]}`, `${expected}`];
    const reason = `Its ${field.name} is ${term}, where records like it have about ${other}.`;
    return { kind: 'outlier', file: ids[row], attribute: field.name, term, other, score, reason };
  };
}

/** Finds categories that the other fields make unlikely. If those predict the column well, it is an outlier. */
function categoryCheck(records: RecordSet, field: TermField, predictor: Predictor): RowCheck {
  const { graph, nodes } = records.links;
  // An error above √½ is a wrong first suggestion, or nearly so.
  const missed = predictor.errors.filter((error) => error > Math.SQRT1_2).length / predictor.errors.length;
  return (row, without) => {
    const chances = termProbabilities(field, predictor, predictor.estimate(row, { without }).estimate);
    const [own] = graph.valuesOf(nodes[row], field.name);
    const [best] = chances;
    const chance = chances.find(({ term }) => term === own)?.chance ?? 0;
    if (chance > UNLIKELY || best.chance < 1 - 2 * UNLIKELY) return undefined;
    // How much better than the column's mode the other fields tell. A rare value is unlikely anywhere.
    const skill = 1 - missed / (1 - Math.max(...predictor.target.prior.values()));
    const score = SUREST * (best.chance - chance) * skill;
    if (!(score >= 0.25)) return undefined;
    const [term, other] = [graph.label(own), graph.label(best.term)];
    const reason = `Its ${field.name} is "${term}", where records like it have "${other}".`;
    const kind = score >= 0.5 ? 'outlier' : 'doubtful';
    return { kind, file: records.ids[row], attribute: field.name, term, other, score, reason };
  };
}

/** Fewer records have no usual pattern to depart from. */
const FEWEST_RECORDS = 10;
/** Values are checked against their neighbours' in this many fields, and in the most isolated records. */
const CHECKED = { fields: 24, records: 1500 };
const NEIGHBOURS = 5;
/** Among more records than this, a rough search tells the isolated ones well enough. */
const MANY = 20_000;
/** Where more records than this repeat another, that is the nature of the table. */
const RARE_COPIES = 0.05;

/** At most one outlier or doubtful value for a record, since one wrong value makes its others look wrong too. */
export function auditRecords(records: RecordSet, facets: Facet[]): RecordFinding[] {
  const worst = new Map<string, RecordFinding>();
  if (records.ids.length >= FEWEST_RECORDS) {
    const isolation = isolationOf(records, facets);
    const suspects = [...isolation.keys()]
      .sort((a, b) => isolation[b] - isolation[a])
      .slice(0, CHECKED.records);
    for (const finding of anomalousValues(records, facets, suspects)) worst.set(finding.file, finding);
    for (const row of suspects) {
      const [file, score] = [records.ids[row], scoreOf(isolation[row])];
      const named = worst.get(file);
      if (score === 0) break;
      if (named) worst.set(file, { ...named, kind: 'outlier', score: Math.max(score, named.score) });
      else worst.set(file, { kind: 'outlier', file, score, reason: 'No other record is like it.' });
    }
  }
  return [...worst.values(), ...duplicates(records)].sort((a, b) => b.score - a.score);
}

/** The worst first, each checked again without those before it: a wrong value misleads about its neighbours. */
function anomalousValues(records: RecordSet, facets: Facet[], suspects: number[]): RecordFinding[] {
  const checked = records.fields.filter(
    (field) =>
      (field.kind === 'number' || field.kind === 'category') && filledRows(field).length >= FEWEST_RECORDS,
  );
  const failing = (rows: number[], check: RowCheck) =>
    rows.flatMap((row) => {
      const finding = check(row);
      return finding ? { row, check, score: finding.score } : [];
    });
  const candidates = checked.flatMap((field, index) => {
    const extremes = isNumeric(field) ? failing([...filledRows(field)], rangeCheck(records, field)) : [];
    if (index >= CHECKED.fields) return extremes;
    const predictor = new Predictor(records, facets, field);
    const check = isNumeric(field)
      ? numberCheck(records, field, predictor)
      : categoryCheck(records, field, predictor);
    const filled = suspects.filter((row) => field.values[row]);
    return [...extremes, ...failing(filled, check)];
  });
  const found = new Set<number>();
  return candidates
    .sort((a, b) => b.score - a.score)
    .flatMap(({ row, check }) => {
      const finding = found.has(row) ? undefined : check(row, found);
      if (finding) found.add(row);
      return finding ?? [];
    });
}

/** By row: how much further a record is from its nearest than records usually are, in standard deviations. */
function isolationOf(records: RecordSet, facets: Facet[]): Float64Array {
  const metric = facets.map((facet) => ({ facet, weight: 1 }));
  const rows = shuffled(Int32Array.from(records.ids.keys()));
  const neighbours = new Neighbours(records, rows, metric, rows.length > MANY ? 2 : undefined);
  const radii = Float64Array.from(records.ids, (_, row) => {
    const known = metric.filter(({ facet }) => facet.field.values[row]);
    const total = sum(distances(known, row, neighbours.nearest(known, row, NEIGHBOURS)));
    return Math.sqrt(total / (NEIGHBOURS * known.length || 1));
  });
  const [median, high] = quantilesOf(radii, [0.5, 0.9]);
  // 1.28 deviations lie between these quantiles. The floor is for tables in which most records have duplicates.
  return radii.map((radius) => (radius - median) / Math.max(0.05, (high - median) / 1.28));
}

function duplicates({ ids, fields }: RecordSet): RecordFinding[] {
  const firsts = new Map<string, string>();
  const findings = ids.flatMap((file, row): RecordFinding[] => {
    const values = fields.map((field) => field.values[row]);
    const key = JSON.stringify(values);
    const other = firsts.get(key);
    if (other === undefined) firsts.set(key, file);
    if (other === undefined || !values.some(Boolean)) return [];
    return [{ kind: 'duplicate', file, other, score: 0.5, reason: `It has the same values as "${other}".` }];
  });
  return findings.length <= Math.max(1, RARE_COPIES * ids.length) ? findings : [];
}
