import { addScaled, dot, kernelOf, products, ridgeSolver } from '../math/index';
import type { LoggedSession, Round, Searchable, SearchExample } from './query';

export interface RelevanceMark extends SearchExample {
  right: boolean;
}

/** Of each kind. It bounds the cost of a round, however long the search. */
const MOST_MARKS = 100;

/** The marks to learn from: the examples and counter-examples, and the latest of the rest. */
export function marksOf([start, ...later]: Round<SearchExample>[]): RelevanceMark[] {
  const rounds = [start, ...later.reverse()];
  const kept = (kind: keyof Round) =>
    rounds
      .flatMap((round) => round[kind])
      .slice(0, MOST_MARKS)
      .map((example) => ({ ...example, right: kind === 'right' }));
  return [...kept('right'), ...kept('wrong')];
}

/** The marks of a past search, on the items that are still here. */
export function loggedMarks(
  { positions, vectors }: Searchable,
  { start, rounds }: LoggedSession,
): RelevanceMark[] {
  const examples = (files: string[]) =>
    files
      .flatMap((file) => positions.get(file) ?? [])
      .map((position) => ({ position, vector: vectors[position] }));
  return marksOf(
    [{ right: start, wrong: [] }, ...rounds].map(({ right, wrong }) => ({
      right: examples(right),
      wrong: examples(wrong),
    })),
  );
}

// All three were tuned with Corel5k's training pictures as queries.
const KERNEL = { sharpness: 2, ridge: 0.3 };
/** How many standard errors from zero a weight must be for any of it to be kept. */
const SIGNIFICANCE = 2.5;
/** The ridge on that weight. */
const CAUTION = 0.3;

/** Kernel ridge regression on the marks: 1 for right, 0 for wrong. */
export class Learner {
  private readonly vectors: Float32Array[];
  private readonly solve: ReturnType<typeof ridgeSolver>;
  /** What is left for looks to explain. */
  private readonly targets: Float32Array;
  private weights: Float32Array;

  constructor(marks: RelevanceMark[]) {
    this.vectors = marks.map(({ vector }) => vector);
    this.solve = ridgeSolver(products(this.vectors), KERNEL);
    this.targets = Float32Array.from(marks, ({ right }) => Number(right));
    this.weights = this.solve(this.targets);
  }

  /**
   * The weight that forecasts of the marks deserve beside looks: their generalised least squares
   * coefficient, shrunk to exactly 0 unless it is significant. What they explain, looks no longer must.
   */
  weigh(forecasts: Float32Array): number {
    const agreement = dot(forecasts, this.weights);
    if (agreement <= 0) return 0;
    const information = dot(forecasts, this.solve(forecasts));
    const variance = dot(this.targets, this.weights) / this.targets.length;
    const zSquared = agreement ** 2 / (information * variance);
    const weight = (agreement / (information + CAUTION)) * Math.max(0, 1 - SIGNIFICANCE ** 2 / zSquared);
    addScaled(this.targets, forecasts, -weight);
    this.weights = this.solve(this.targets);
    return weight;
  }

  /** The learner's linear part, which costs one product an item. */
  direction(): Float32Array {
    const sum = new Float32Array(this.vectors[0].length);
    for (const [i, vector] of this.vectors.entries()) addScaled(sum, vector, this.weights[i]);
    return sum;
  }

  scores(vectors: Float32Array[]): number[] {
    return products(vectors, this.vectors).map((cosines) => {
      let score = 0;
      for (let i = 0; i < cosines.length; i++) score += this.weights[i] * kernelOf(KERNEL, cosines[i]);
      return score;
    });
  }
}
