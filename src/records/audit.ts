import type { RecordFinding } from '../protocol/records';
import type { Facet } from './facet';
import { holdersOf, isNumeric } from './fields';
import { distances, Neighbours } from './neighbours';
import { categoryCheck, numberCheck, type RowCheck, rangeCheck, scoreOf } from './odd-values';
import { Predictor } from './predictor';
import type { RecordSet } from './record-set';
import { quantilesOf, shuffled } from './statistics';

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
    for (const finding of oddValues(records, facets, suspects)) worst.set(finding.file, finding);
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
function oddValues(records: RecordSet, facets: Facet[], suspects: number[]): RecordFinding[] {
  const checked = records.fields.filter(
    (field) =>
      (field.kind === 'number' || field.kind === 'category') && holdersOf(field).length >= FEWEST_RECORDS,
  );
  const failing = (rows: number[], check: RowCheck) =>
    rows.flatMap((row) => {
      const finding = check(row);
      return finding ? { row, check, score: finding.score } : [];
    });
  const candidates = checked.flatMap((field, index) => {
    const extremes = isNumeric(field) ? failing([...holdersOf(field)], rangeCheck(records, field)) : [];
    if (index >= CHECKED.fields) return extremes;
    const predictor = new Predictor(records, facets, field);
    const check = isNumeric(field)
      ? numberCheck(records, field, predictor)
      : categoryCheck(records, field, predictor);
    return [
      ...extremes,
      ...failing(
        suspects.filter((row) => field.values[row]),
        check,
      ),
    ];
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
  const neighbours = new Neighbours(
    records,
    shuffled(Int32Array.from(records.ids.keys())),
    metric,
    records.ids.length > MANY ? 2 : undefined,
  );
  const reaches = Float64Array.from(records.ids, (_, row) => {
    const known = metric.filter(({ facet }) => facet.field.values[row]);
    const gaps = distances(known, row, neighbours.nearest(known, row, NEIGHBOURS));
    return Math.sqrt(gaps.reduce((sum, gap) => sum + gap, 0) / (NEIGHBOURS * known.length || 1));
  });
  const [median, high] = quantilesOf(reaches, [0.5, 0.9]);
  // 1.28 deviations lie between these quantiles. The floor is for tables in which most records have twins.
  return reaches.map((reach) => (reach - median) / Math.max(0.05, (high - median) / 1.28));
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
