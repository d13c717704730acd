import { addScaled, dot, kernelOf, products, ridgeSolver } from '../math/index';
import type { LoggedSession, Round, Searchable, SearchExample } from './query';

export interface RelevanceMark extends SearchExample {
  right: boolean;
}

/** The most right marks, and the most wrong ones, to learn from. It bounds the cost of a round. */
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
/** The z-score that the weight of the log's predictions must exceed, or it is set to 0. */
const SIGNIFICANCE = 2.5;
/** The ridge penalty on that weight. */
const PREDICTION_RIDGE = 0.3;
/** A right mark, where the best fit to a text is 1. Tuned with Corel5k's training keywords as texts. */
const MARK_BESIDE_TEXT = 2;

/** Kernel ridge regression on the marks: 1 for right, 0 for wrong. */
export class RelevanceModel {
  private readonly vectors: Float32Array[];
  /** What the kernel compares: the marks' details, if they have any. */
  private readonly details: Float32Array[];
  private readonly solve: ReturnType<typeof ridgeSolver>;
  /** The regression targets: the marks, less the part that `weigh` has explained by predictions from the log. */
  private readonly targets: Float32Array;
  private weights: Float32Array;

  /** With `expected`, the regression is on what the marks add to it. */
  constructor(marks: RelevanceMark[], expected?: Float32Array) {
    this.vectors = marks.map(({ vector }) => vector);
    this.details = marks.map(({ vector, detail = vector }) => detail);
    this.solve = ridgeSolver(products(this.details), KERNEL);
    this.targets = Float32Array.from(marks, ({ right, position = -1 }) =>
      expected ? MARK_BESIDE_TEXT * Number(right) - (expected[position] ?? 0) : Number(right),
    );
    this.weights = this.solve(this.targets);
  }

  /**
   * The weight of the log's predictions of the marks: their generalised least squares coefficient, shrunk to 0
   * unless it is significant. The regression is then refitted to the residuals.
   */
  weigh(predictions: Float32Array): number {
    const agreement = dot(predictions, this.weights);
    if (agreement <= 0) return 0;
    const information = dot(predictions, this.solve(predictions));
    const variance = dot(this.targets, this.weights) / this.targets.length;
    const zSquared = agreement ** 2 / (information * variance);
    const weight =
      (agreement / (information + PREDICTION_RIDGE)) * Math.max(0, 1 - SIGNIFICANCE ** 2 / zSquared);
    addScaled(this.targets, predictions, -weight);
    this.weights = this.solve(this.targets);
    return weight;
  }

  /** The linear approximation of the regression, which scores an item with one dot product. */
  direction(): Float32Array {
    const sum = new Float32Array(this.vectors[0].length);
    for (const [i, vector] of this.vectors.entries()) addScaled(sum, vector, this.weights[i]);
    return sum;
  }

  scores(details: Float32Array[]): number[] {
    return products(details, this.details).map((cosines) => {
      let score = 0;
      for (let i = 0; i < cosines.length; i++) score += this.weights[i] * kernelOf(KERNEL, cosines[i]);
      return score;
    });
  }
}
