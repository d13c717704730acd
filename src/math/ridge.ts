import { addScaled, dot } from './vectors';

export interface RidgeSettings {
  /** γ in the kernel exp(γ(cosine − 1)). */
  sharpness: number;
  /** λ, which is added to the diagonal of the kernel matrix. */
  ridge: number;
}

export const kernelOf = ({ sharpness }: RidgeSettings, cosine: number) => Math.exp(sharpness * (cosine - 1));

/**
 * A function that multiplies by (K + λI)⁻¹, where K is the kernel of the cosines. Every query pays for one
 * Cholesky factorisation, and ml-matrix's takes three times as long. The ridge makes 32 bits enough.
 */
export function ridgeSolver(cosines: Float32Array[], settings: RidgeSettings) {
  const lower: Float32Array[] = [];
  const pivots: number[] = [];
  const forward = (vector: Float32Array) => {
    for (let j = 0; j < vector.length; j++) vector[j] = (vector[j] - dot(lower[j], vector)) / pivots[j];
    return vector;
  };
  cosines.forEach((row, i) => {
    const entries = new Float32Array(i);
    for (let j = 0; j < i; j++) entries[j] = kernelOf(settings, row[j]);
    lower.push(forward(entries));
    pivots.push(Math.sqrt(1 + settings.ridge - dot(entries, entries)));
  });

  return (target: ArrayLike<number>): Float32Array => {
    const solution = forward(Float32Array.from(target));
    for (let i = solution.length - 1; i >= 0; i--) {
      solution[i] /= pivots[i];
      addScaled(solution, lower[i], -solution[i]);
    }
    return solution;
  };
}
