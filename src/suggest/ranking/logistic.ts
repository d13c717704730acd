import { Matrix, solve } from 'ml-matrix';

export interface LabelledExample {
  clues: number[];
  right: boolean;
}

const NEWTON_STEPS = 12;

export function chanceOf(weights: number[], clues: number[]): number {
  let sum = 0;
  for (let i = 0; i < clues.length; i++) sum += weights[i] * clues[i];
  return 1 / (1 + Math.exp(-sum));
}

/** Logistic regression with a Gaussian prior, so that a few outcomes move the weights only a little. */
export function fitLogistic(outcomes: LabelledExample[], prior: number[], precision: number): number[] {
  let weights = prior;
  for (let round = 0; round < NEWTON_STEPS; round++) {
    const gradient = weights.map((weight, i) => precision * (weight - prior[i]));
    const curvature = weights.map((_, i) => weights.map((_, j): number => (i === j ? precision : 0)));
    for (const { clues, right } of outcomes) {
      const chance = chanceOf(weights, clues);
      for (let i = 0; i < clues.length; i++) {
        gradient[i] += (chance - Number(right)) * clues[i];
        const scaled = chance * (1 - chance) * clues[i];
        for (let j = 0; j < clues.length; j++) curvature[i][j] += scaled * clues[j];
      }
    }
    const step = solve(new Matrix(curvature), Matrix.columnVector(gradient)).to1DArray();
    // Far from the optimum a full step overshoots.
    const longest = Math.max(...step.map(Math.abs));
    weights = weights.map((weight, i) => weight - step[i] / Math.max(1, longest));
    if (longest < 1e-3) break;
  }
  return weights;
}
