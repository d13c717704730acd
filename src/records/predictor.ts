import { shuffled } from '../math/index';
import type { Facet } from './facets';
import { filledRows, type RecordField } from './fields';
import { learnKernel, type RecordKernel, ridgeWeights } from './kernel';
import { Neighbours } from './neighbours';
import type { RecordSet } from './record-set';
import { estimateFrom, type PredictionTarget, subtractValue, targetOf } from './targets';

/** Chosen on the benchmark's validation tables. */
const NEIGHBOURS = 48;
/** How many known values the errors are measured on. */
const TRIALS = 300;

/** Estimates one field of any record from its other fields, by kernel ridge regression on its neighbours. */
export class Predictor {
  readonly target: PredictionTarget;
  /** The rows that have the field, in random order. */
  private readonly labelled: Int32Array;
  private readonly kernel: RecordKernel;
  private readonly neighbours: Neighbours;
  private readonly ownFacets: Facet[];
  private trialErrors?: Float64Array;

  constructor(records: RecordSet, facets: Facet[], field: RecordField) {
    this.target = targetOf(records, field);
    this.labelled = shuffled(filledRows(field));
    this.ownFacets = facets.filter((facet) => facet.field === field);
    const others = facets.filter((facet) => facet.field !== field);
    this.kernel = learnKernel(records, others, this.target, this.labelled);
    this.neighbours = new Neighbours(records, this.labelled, this.kernel.metric);
  }

  /** With `fromOwn`, the record's own terms in the field count too. The rows in `without` are left out. */
  estimate(
    row: number,
    { fromOwn, without }: { fromOwn?: boolean; without?: Set<number> } = {},
  ): { estimate: Map<number, number>; near: Int32Array } {
    const own = fromOwn ? this.ownFacets.map((facet) => ({ facet, weight: 1 })) : [];
    const known = [...this.kernel.metric, ...own].filter(({ facet }) => facet.field.values[row]);
    const near = this.neighbours.nearest(known, row, known.length > 0 ? NEIGHBOURS : 0, without);
    const { weights } = ridgeWeights(this.kernel, known, Int32Array.of(...near, row));
    return { estimate: estimateFrom(this.target, near, weights), near };
  }

  /** The leave-one-out errors of some known values. */
  get errors(): Float64Array {
    this.trialErrors ??= Float64Array.from(this.labelled.subarray(-TRIALS), (row) =>
      subtractValue(this.estimate(row).estimate, this.target, row),
    );
    return this.trialErrors;
  }
}
