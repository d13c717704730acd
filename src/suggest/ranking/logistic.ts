import { Matrix, solve } from 'ml-matrix';

export interface LabelledExample {
  features: number[];
  right: boolean;
}

const NEWTON_STEPS = 12;

export const sigmoid = (logit: number) => 1 / (1 + Math.exp(-logit));

export const chanceOf = (weights: number[], features: number[]) =>
  sigmoid(features.reduce((sum, value, i) => sum + weights[i] * value, 0));

/** Logistic regression with a Gaussian prior, so that a few examples move the weights only a little. */
export function fitLogistic(examples: LabelledExample[], prior: number[], precision: number): number[] {
  let weights = prior;
  for (let round = 0; round < NEWTON_STEPS; round++) {
    const gradient = weights.map((weight, i) => precision * (weight - prior[i]));
    const curvature = weights.map((_, i) => weights.map((_, j): number => (i === j ? precision : 0)));
    for (const { features, right } of examples) {
      const chance = chanceOf(weights, features);
      for (let i = 0; i < features.length; i++) {
        gradient[i] += (chance - Number(right)) * features[i];
        const scaled = chance * (1 - chance) * features[i];
        for (let j = 0; j < features.length; j++) curvature[i][j] += scaled * features[j];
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
