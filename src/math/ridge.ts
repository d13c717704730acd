import { BLOCK, multiply } from './vectors';

export interface RidgeSettings {
  /** γ in the kernel exp(γ(cosine − 1)). */
  sharpness: number;
  /** λ, which is added to the diagonal of the kernel matrix. */
  ridge: number;
}

export const kernelOf = ({ sharpness }: RidgeSettings, cosine: number) => Math.exp(sharpness * (cosine - 1));

/**
 * The Cholesky factor L of K + λI, with its rows interleaved three by three for `multiply`. Every query pays for one,
 * and ml-matrix's takes several times as long. Each entry of the diagonal is kept as its reciprocal.
 */
function factorOf(cosines: Float32Array[], settings: RidgeSettings): Float64Array[] {
  const count = Math.ceil(cosines.length / BLOCK);
  const sums = new Float64Array(BLOCK * BLOCK);
  const cells = new Float64Array((sums.length * count * (count + 1)) / 2);
  const blocks: Float64Array[] = [];
  for (let start = 0, first = 0; first < cosines.length; first += BLOCK) {
    const own = cells.subarray(start, start + BLOCK * (first + BLOCK));
    start += own.length;
    blocks.push(own);
    const rows = Math.min(BLOCK, cosines.length - first);
    for (let left = 0; left <= first; left += BLOCK) {
      const earlier = blocks[left / BLOCK];
      multiply(own, earlier, sums, BLOCK * left);
      for (let row = 0; row < rows; row++) {
        const i = first + row;
        for (let column = 0, j = left; column < BLOCK && j <= i; column++, j++) {
          let rest = i === j ? 1 + settings.ridge : kernelOf(settings, cosines[i][j]);
          rest -= sums[BLOCK * row + column];
          for (let k = left; k < j; k++) rest -= own[BLOCK * k + row] * earlier[BLOCK * k + column];
          own[BLOCK * j + row] = i === j ? 1 / Math.sqrt(rest) : rest * earlier[BLOCK * j + column];
        }
      }
    }
  }
  return blocks;
}

/** A function that multiplies by (K + λI)⁻¹, where K is the kernel of the cosines. It reads those below the diagonal. */
export function ridgeSolver(cosines: Float32Array[], settings: RidgeSettings) {
  const blocks = factorOf(cosines, settings);
  return (target: ArrayLike<number>): Float32Array => {
    const solution = new Float64Array(target);
    for (let i = 0; i < solution.length; i++) {
      const block = blocks[(i / BLOCK) | 0];
      let [rest, at] = [solution[i], i % BLOCK];
      for (let j = 0; j < i; j++, at += BLOCK) rest -= block[at] * solution[j];
      solution[i] = rest * block[at];
    }
    for (let i = solution.length - 1; i >= 0; i--) {
      const block = blocks[(i / BLOCK) | 0];
      const known = solution[i] * block[BLOCK * i + (i % BLOCK)];
      solution[i] = known;
      for (let j = 0, at = i % BLOCK; j < i; j++, at += BLOCK) solution[j] -= block[at] * known;
    }
    return new Float32Array(solution);
  };
}
