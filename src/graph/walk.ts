import type { Node } from './attributes';

/** The restart vector v. Weights may be negative, and need not sum to 1. */
export type Seeds = Iterable<readonly [Node, number]>;

export interface WalkOptions {
  /** The probability c of returning to the seeds at each step; 0.8 by default, as in the paper. */
  restart?: number;
  /** The tolerance, as a share of the seeds' total magnitude. */
  epsilon?: number;
}

/** The solution of u = (1 − c)Au + cv, with A normalised by column. Sparse and unordered. */
export interface Walk {
  nodes: Int32Array;
  mass: Float64Array;
}

/** Checks what every solver needs in order to finish. `size` is the graph's. */
export function walkProblem(size: number, seeds: Seeds, { restart = 0.8, epsilon }: WalkOptions) {
  if (!(restart > 0 && restart <= 1)) throw new RangeError('restart must be above 0 and at most 1.');
  if (epsilon !== undefined && !(epsilon > 0)) throw new RangeError('epsilon must be above 0.');
  const entries = [...seeds];
  let magnitude = 0;
  for (const [node, weight] of entries) {
    if (!(Number.isInteger(node) && node >= 0 && node < size)) throw new RangeError(`No node ${node}.`);
    magnitude += Math.abs(weight);
  }
  if (!Number.isFinite(magnitude)) throw new RangeError('Seeds must have finite weights.');
  return { entries, restart, epsilon, magnitude };
}

export type WalkProblem = ReturnType<typeof walkProblem>;
