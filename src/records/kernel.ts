import { dot, ridgeSolver } from '../math/index';
import type { Facet } from './facets';
import { Neighbours, type WeightedFacets } from './neighbours';
import type { RecordSet } from './record-set';
import { estimateFrom, type PredictionTarget, subtractValue } from './targets';

/** The kernel of a summed gap D is exp(s − √(D + s²)): Laplace's for s = 0, and more like Gauss's as s grows. */
export interface RecordKernel {
  metric: WeightedFacets;
  smoothness: number;
  ridge: number;
}

/** Where the pair i > j stands in a packed triangle. */
export const pairsBefore = (i: number) => (i * (i - 1)) / 2;

export function addPairGaps(
  { facet, weight }: WeightedFacets[number],
  rows: Int32Array,
  out: Float64Array,
): void {
  for (let i = 1; i < rows.length; i++) facet.addGaps(rows[i], rows, i, weight, out, pairsBefore(i));
}

/**
 * Links from a record to its neighbours, weighted by kernel ridge regression as a picture's are. `gaps` are
 * those of all pairs, with the record last. What the weights lack of 1 is left to the column as a whole.
 */
export function weighLinks({ smoothness, ridge }: RecordKernel, gaps: Float64Array, neighbours: number) {
  // The solver's kernel is exp(cosine − 1).
  const cosines = new Float32Array(gaps.length);
  for (let pair = 0; pair < gaps.length; pair++)
    cosines[pair] = 1 + smoothness - Math.sqrt(gaps[pair] + smoothness * smoothness);
  const rowOf = (i: number) => cosines.subarray(pairsBefore(i), pairsBefore(i + 1));
  const solve = ridgeSolver(
    Array.from({ length: neighbours }, (_, i) => rowOf(i)),
    { sharpness: 1, ridge },
  );
  return { solve, weights: solve(rowOf(neighbours).map((cosine) => Math.exp(cosine - 1))) };
}

/** These, down to START, were settled on the benchmark's validation tables. */
const NEIGHBOURS = 24;
const STEPS = 120;
const BATCH = 12;
const RATE = 0.2;
/** The precision of the prior, which holds each logarithm near its start. */
const PULL = 1.5;
const START = { weights: 1, smoothness: 0.3, ridge: 0.1 };
/** 32 bits hold a Cholesky factor down to this ridge. */
const LEAST_RIDGE = 3e-4;
/** The most rows that are learned from, and how often their trees follow the weights. */
const MOST_ROWS = 8000;
const STEPS_A_LAYOUT = 40;

/**
 * Learns how much each facet matters to a target, by descending the error of estimating known values from their
 * neighbours with Adam (Kingma and Ba, 2015). `holders` have the target, and are in random order.
 */
export function learnKernel(
  records: RecordSet,
  facets: Facet[],
  target: PredictionTarget,
  holders: Int32Array,
): RecordKernel {
  const rows = holders.subarray(0, MOST_ROWS);
  const start = [...facets.map(() => START.weights / facets.length), START.smoothness, START.ridge].map(
    Math.log,
  );
  const logs = [...start];
  const current = (): RecordKernel => ({
    metric: facets.map((facet, i) => ({ facet, weight: Math.exp(logs[i]) })),
    smoothness: Math.exp(logs[facets.length]),
    ridge: LEAST_RIDGE + Math.exp(logs[facets.length + 1]),
  });
  if (rows.length < 3 || facets.length === 0 || target.spread === 0) return current();

  const momentum = logs.map(() => 0);
  const energy = logs.map(() => 0);
  let neighbours: Neighbours | undefined;
  const steps = Math.min(STEPS, 2 * rows.length);
  for (let step = 0; step < steps; step++) {
    const kernel = current();
    if (!neighbours || step % STEPS_A_LAYOUT === 0) neighbours = new Neighbours(records, rows, kernel.metric);
    const slopes = logs.map(() => 0);
    let loss = 0;
    for (let draw = step * BATCH; draw < (step + 1) * BATCH; draw++)
      loss += addSlopes(slopes, kernel, target, neighbours, rows[draw % rows.length]);
    slopes.forEach((ofError, i) => {
      // A Gaussian prior, against a likelihood in which the error's variance is unknown.
      const slope = ofError + (PULL * loss * (logs[i] - start[i])) / rows.length;
      momentum[i] += 0.2 * (slope - momentum[i]);
      energy[i] += Math.max(0.05, 1 / (step + 1)) * (slope * slope - energy[i]);
      logs[i] -= (RATE * (1 - step / steps) * momentum[i]) / (Math.sqrt(energy[i]) + 1e-9);
    });
  }
  return current();
}

/**
 * Adds the slopes of one record's squared error by the logarithm of each parameter, and returns that error.
 * With w = A⁻¹k and α = A⁻¹y, an estimate wᵀy changes by αᵀdk − wᵀ(dA)α.
 */
function addSlopes(
  slopes: number[],
  kernel: RecordKernel,
  target: PredictionTarget,
  neighbours: Neighbours,
  row: number,
): number {
  const { metric, smoothness, ridge } = kernel;
  const known = metric.filter(({ facet }) => facet.field.values[row]);
  const near = neighbours.nearest(known, row, NEIGHBOURS);
  const rows = Int32Array.of(...near, row);
  const gaps = new Float64Array(pairsBefore(rows.length));
  for (const part of known) addPairGaps(part, rows, gaps);
  const { weights, solve } = weighLinks(kernel, gaps, near.length);

  const miss = estimateFrom(target, near, weights);
  const error = subtractValue(miss, target, row) / target.spread;
  // Huber's loss: a wild value pulls no harder than one that is two deviations off.
  const scale = Math.min(1, 2 / error) / target.spread ** 2;
  let ofUsual = 0;
  for (const [key, amount] of target.usual) ofUsual += amount * (miss.get(key) ?? 0);
  const alphas = solve(
    Array.from(near, (other) => {
      let along = -ofUsual;
      target.forEach(other, (key, amount) => {
        along += amount * (miss.get(key) ?? 0);
      });
      return scale * along;
    }),
  );

  const byGap = new Float64Array(gaps.length);
  for (let i = 1, pair = 0; i < rows.length; i++) {
    for (let j = 0; j < i; j++, pair++) {
      const root = Math.sqrt(gaps[pair] + smoothness * smoothness);
      const byKernel = i === near.length ? alphas[j] : -weights[i] * alphas[j] - weights[j] * alphas[i];
      const byExponent = byKernel * Math.exp(smoothness - root);
      byGap[pair] = -byExponent / (2 * root);
      slopes[metric.length] += byExponent * smoothness * (1 - smoothness / root);
    }
  }
  slopes[metric.length + 1] -= (ridge - LEAST_RIDGE) * dot(weights, alphas);
  metric.forEach((part, index) => {
    if (!part.facet.field.values[row]) return;
    addPairGaps(part, rows, gaps.fill(0));
    let slope = 0;
    for (let pair = 0; pair < gaps.length; pair++) slope += byGap[pair] * gaps[pair];
    slopes[index] += slope;
  });
  return Math.min(error, 2) * error;
}
