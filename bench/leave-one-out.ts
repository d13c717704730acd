import { CholeskyDecomposition, Matrix } from 'ml-matrix';

/** The kernel is exp(SHARPNESS * (cosine - 1)). */
const SHARPNESS = 2;
const RIDGE = 0.3;

/** Each item's accuracy by kernel ridge from all the others: a measure of the vectors, with no engine in between. */
export function leaveOneOut(vectors: Float32Array[], captions: string[][]): number[] {
  const rows = new Matrix(vectors).center('column');
  for (let item = 0; item < rows.rows; item++) rows.mulRow(item, 1 / Math.hypot(...rows.getRow(item)));
  const identity = Matrix.eye(rows.rows);
  const kernel = rows.mmul(rows.transpose()).sub(1).mul(SHARPNESS).exp().add(Matrix.mul(identity, RIDGE));
  const inverse = new CholeskyDecomposition(kernel).solve(identity);

  return captions.map((truth, item) => {
    const scores = new Map<string, number>();
    for (const [other, keywords] of captions.entries()) {
      if (other === item) continue;
      const weight = -inverse.get(item, other) / inverse.get(item, item);
      for (const term of keywords) scores.set(term, (scores.get(term) ?? 0) + weight);
    }
    const top = [...scores].sort((a, b) => b[1] - a[1]).slice(0, truth.length);
    return top.filter(([term]) => truth.includes(term)).length / truth.length;
  });
}
