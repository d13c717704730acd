import { shuffled } from '../math/index';
import type { Facet } from './facets';
import { holdersOf, type RecordField } from './fields';
import { addPairGaps, learnKernel, pairsBefore, type RecordKernel, weighLinks } from './kernel';
import { Neighbours } from './neighbours';
import type { RecordSet } from './record-set';
import { estimateFrom, type PredictionTarget, subtractValue, targetOf } from './targets';

/** Chosen on the benchmark's validation tables. */
const NEIGHBOURS = 48;
/** How many known values the errors are measured on. */
const TRIALS = 300;

/** Estimates one field of any record from its other fields. */
export class Predictor {
  readonly target: PredictionTarget;
  /** The rows that have the field, in random order. */
  private readonly holders: Int32Array;
  private readonly kernel: RecordKernel;
  private readonly neighbours: Neighbours;
  private readonly ownFacets: Facet[];
  private trialErrors?: Float64Array;

  constructor(records: RecordSet, facets: Facet[], field: RecordField) {
    this.target = targetOf(records, field);
    this.holders = shuffled(holdersOf(field));
    this.ownFacets = facets.filter((facet) => facet.field === field);
    const others = facets.filter((facet) => facet.field !== field);
    this.kernel = learnKernel(records, others, this.target, this.holders);
    this.neighbours = new Neighbours(records, this.holders, this.kernel.metric);
  }

  /** With `fromOwn`, the terms that the record has in the field itself are evidence too. The rows `without` are none. */
  estimate(
    row: number,
    { fromOwn, without }: { fromOwn?: boolean; without?: Set<number> } = {},
  ): { estimate: Map<number, number>; near: Int32Array } {
    const own = fromOwn ? this.ownFacets.map((facet) => ({ facet, weight: 1 })) : [];
    const known = [...this.kernel.metric, ...own].filter(({ facet }) => facet.field.values[row]);
    const near = this.neighbours.nearest(known, row, known.length > 0 ? NEIGHBOURS : 0, without);
    const rows = Int32Array.of(...near, row);
    const gaps = new Float64Array(pairsBefore(rows.length));
    for (const part of known) addPairGaps(part, rows, gaps);
    const { weights } = weighLinks(this.kernel, gaps, near.length);
    return { estimate: estimateFrom(this.target, near, weights), near };
  }

  /** How far off the estimates of some known values are. */
  get errors(): Float64Array {
    this.trialErrors ??= Float64Array.from(this.holders.subarray(-TRIALS), (row) =>
      subtractValue(this.estimate(row).estimate, this.target, row),
    );
    return this.trialErrors;
  }
}
