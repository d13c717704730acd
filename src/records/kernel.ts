import { dot, ridgeSolver } from '../math/index';
import type { Facet } from './facets';
import { Neighbours, type WeightedFacets } from './neighbours';
import type { RecordSet } from './record-set';
import { estimateFrom, type PredictionTarget, subtractValue } from './targets';

/** The kernel of a squared distance D is exp(s − √(D + s²)): Laplacian for s = 0, and nearer Gaussian as s grows. */
export interface RecordKernel {
  metric: WeightedFacets;
  smoothness: number;
  ridge: number;
}

/** Where the pair i > j stands in a packed triangle. */
const pairsBefore = (i: number) => (i * (i - 1)) / 2;

function addPairDistances(
  { facet, weight }: WeightedFacets[number],
  rows: Int32Array,
  out: Float64Array,
): void {
  for (let i = 1; i < rows.length; i++) facet.addDistances(rows[i], rows, i, weight, out, pairsBefore(i));
}

/** The weights of kernel ridge regression for the last of `rows`, from the others, which are its neighbours. */
export function ridgeWeights({ smoothness, ridge }: RecordKernel, metric: WeightedFacets, rows: Int32Array) {
  const neighbours = rows.length - 1;
  const distances = new Float64Array(pairsBefore(rows.length));
  for (const part of metric) addPairDistances(part, rows, distances);
  // The solver's kernel is exp(cosine − 1).
  const cosines = new Float32Array(distances.length);
  for (let pair = 0; pair < distances.length; pair++)
    cosines[pair] = 1 + smoothness - Math.sqrt(distances[pair] + smoothness * smoothness);
  const rowOf = (i: number) => cosines.subarray(pairsBefore(i), pairsBefore(i + 1));
  const solve = ridgeSolver(
    Array.from({ length: neighbours }, (_, i) => rowOf(i)),
    { sharpness: 1, ridge },
  );
  return { distances, solve, weights: solve(rowOf(neighbours).map((cosine) => Math.exp(cosine - 1))) };
}

/** These, down to START, were settled on the benchmark's validation tables. */
const NEIGHBOURS = 24;
const STEPS = 120;
const BATCH = 12;
const LEARNING_RATE = 0.2;
/** The precision of the prior, which holds each logarithm near its start. */
const PRIOR_PRECISION = 1.5;
const START = { weights: 1, smoothness: 0.3, ridge: 0.1 };
/** 32 bits hold a Cholesky factor down to this ridge. */
const LEAST_RIDGE = 3e-4;
/** The most rows that are learned from, and how often their search trees are rebuilt with the new weights. */
const MOST_ROWS = 8000;
const STEPS_PER_REBUILD = 40;

/**
 * Metric learning: fits the weight of each facet by minimising the leave-one-out error with Adam (Kingma and Ba,
 * 2015). `labelled` are the rows that have the target, in random order.
 */
export function learnKernel(
  records: RecordSet,
  facets: Facet[],
  target: PredictionTarget,
  labelled: Int32Array,
): RecordKernel {
  const rows = labelled.subarray(0, MOST_ROWS);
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
  const meanSquare = logs.map(() => 0);
  let neighbours: Neighbours | undefined;
  const steps = Math.min(STEPS, 2 * rows.length);
  for (let step = 0; step < steps; step++) {
    const kernel = current();
    if (!neighbours || step % STEPS_PER_REBUILD === 0)
      neighbours = new Neighbours(records, rows, kernel.metric);
    const gradient = logs.map(() => 0);
    let loss = 0;
    for (let draw = step * BATCH; draw < (step + 1) * BATCH; draw++)
      loss += addGradient(gradient, kernel, target, neighbours, rows[draw % rows.length]);
    gradient.forEach((ofError, i) => {
      // A Gaussian prior, against a likelihood in which the error's variance is unknown.
      const derivative = ofError + (PRIOR_PRECISION * loss * (logs[i] - start[i])) / rows.length;
      momentum[i] += 0.2 * (derivative - momentum[i]);
      meanSquare[i] += Math.max(0.05, 1 / (step + 1)) * (derivative * derivative - meanSquare[i]);
      logs[i] -= (LEARNING_RATE * (1 - step / steps) * momentum[i]) / (Math.sqrt(meanSquare[i]) + 1e-9);
    });
  }
  return current();
}

/**
 * Adds the gradient of one record's squared error by the logarithm of each parameter, and returns that error. With
 * w = A⁻¹k and α = A⁻¹y, an estimate wᵀy changes by αᵀdk − wᵀ(dA)α.
 */
function addGradient(
  gradient: number[],
  kernel: RecordKernel,
  target: PredictionTarget,
  neighbours: Neighbours,
  row: number,
): number {
  const { metric, smoothness, ridge } = kernel;
  const known = metric.filter(({ facet }) => facet.field.values[row]);
  const near = neighbours.nearest(known, row, NEIGHBOURS);
  const rows = Int32Array.of(...near, row);
  const { distances, weights, solve } = ridgeWeights(kernel, known, rows);

  const residual = estimateFrom(target, near, weights);
  const error = subtractValue(residual, target, row) / target.spread;
  // Huber's loss: an outlier has no larger gradient than a value that is two deviations off.
  const scale = Math.min(1, 2 / error) / target.spread ** 2;
  let ofPrior = 0;
  for (const [key, amount] of target.prior) ofPrior += amount * (residual.get(key) ?? 0);
  const alphas = solve(
    Array.from(near, (other) => {
      let along = -ofPrior;
      target.forEach(other, (key, amount) => {
        along += amount * (residual.get(key) ?? 0);
      });
      return scale * along;
    }),
  );

  const byDistance = new Float64Array(distances.length);
  for (let i = 1, pair = 0; i < rows.length; i++) {
    for (let j = 0; j < i; j++, pair++) {
      const root = Math.sqrt(distances[pair] + smoothness * smoothness);
      const byKernel = i === near.length ? alphas[j] : -weights[i] * alphas[j] - weights[j] * alphas[i];
      const byExponent = byKernel * Math.exp(smoothness - root);
      byDistance[pair] = -byExponent / (2 * root);
      gradient[metric.length] += byExponent * smoothness * (1 - smoothness / root);
    }
  }
  gradient[metric.length + 1] -= (ridge - LEAST_RIDGE) * dot(weights, alphas);
  metric.forEach((part, index) => {
    if (!part.facet.field.values[row]) return;
    addPairDistances(part, rows, distances.fill(0));
    let derivative = 0;
    for (let pair = 0; pair < distances.length; pair++) derivative += byDistance[pair] * distances[pair];
    gradient[index] += derivative;
  });
  return Math.min(error, 2) * error;
}
