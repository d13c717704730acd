import { CholeskyDecomposition, Matrix } from 'ml-matrix';

export interface RidgeSettings {
  /** γ in the kernel exp(γ(cosine − 1)). */
  sharpness: number;
  /** λ. */
  ridge: number;
}

export const kernelOf = ({ sharpness }: RidgeSettings, cosine: number) => Math.exp(sharpness * (cosine - 1));

/** (K + λI)⁻¹ times each of the targets, where K is the kernel of the cosines. */
export function solveRidge(
  cosines: Float32Array[],
  settings: RidgeSettings,
  targets: ArrayLike<number>[],
): number[][] {
  const size = cosines.length;
  const system = new Matrix(size, size);
  for (let i = 0; i < size; i++) {
    system.set(i, i, 1 + settings.ridge);
    for (let j = 0; j < i; j++) {
      const value = kernelOf(settings, cosines[i][j]);
      system.set(i, j, value).set(j, i, value);
    }
  }
  const solution = new CholeskyDecomposition(system).solve(new Matrix(targets).transpose());
  return targets.map((_, column) => solution.getColumn(column));
}
