import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { addScaled, dot, normalise, products } from './vectors';

/** Any rotation keeps distances, so the axes need only be roughly right. */
const SAMPLE = 2000;

/** The vectors on their principal axes, widest first: one row each, padded with zeros to `stride`. */
export function rotateToPrincipalAxes(vectors: Float32Array[], stride: number): Float64Array {
  const step = Math.ceil(vectors.length / SAMPLE);
  const sample = new Matrix(vectors.filter((_, index) => index % step === 0).map((vector) => [...vector]));
  sample.center('column');
  const scatter = sample.transpose().mmul(sample);
  const { eigenvectorMatrix } = new EigenvalueDecomposition(scatter, { assumeSymmetric: true });
  const axes = eigenvectorMatrix.transpose().to2DArray().reverse();

  const rotated = new Float64Array(vectors.length * stride);
  vectors.forEach((vector, row) => {
    axes.forEach((axis, column) => {
      let sum = 0;
      for (let d = 0; d < axis.length; d++) sum += axis[d] * vector[d];
      rotated[row * stride + column] = sum;
    });
  });
  return rotated;
}

/** A direction that keeps less than this share of its length is rounding error in the ones before it. */
const DEPENDENT = 1e-4;

/**
 * The directions in which centred vectors vary most, widest first, by one round of subspace iteration
 * (Halko, Martinsson and Tropp, 2011) that starts from the vectors themselves. Fewer than `count` come back
 * where the vectors span fewer.
 */
export function leadingAxes(
  vectors: Float32Array[],
  count: number,
): { axis: Float32Array; variance: number }[] {
  const start = vectors.filter(
    (_, i) => Math.floor((i * count) / vectors.length) < Math.floor(((i + 1) * count) / vectors.length),
  );
  const basis = orthonormalise(
    vectors.length <= count
      ? vectors
      : products(products(orthonormalise(start), vectors), transpose(vectors)),
  );
  if (basis.length === 0) return [];
  const scatter = new Matrix(products(products(basis, vectors)));
  const { eigenvectorMatrix, realEigenvalues } = new EigenvalueDecomposition(scatter, {
    assumeSymmetric: true,
  });
  const mixes = basis.map((_, i) => Float32Array.from(eigenvectorMatrix.getColumn(i)));
  return products(mixes, transpose(basis))
    .map((axis, i) => ({ axis, variance: Math.max(0, realEigenvalues[i]) / vectors.length }))
    .reverse();
}

function transpose(rows: Float32Array[]): Float32Array[] {
  const columns = Array.from(rows[0] ?? [], () => new Float32Array(rows.length));
  rows.forEach((row, i) => {
    for (let j = 0; j < row.length; j++) columns[j][i] = row[j];
  });
  return columns;
}

/** Modified Gram–Schmidt. */
function orthonormalise(vectors: Float32Array[]): Float32Array[] {
  const basis: Float32Array[] = [];
  for (const vector of vectors) {
    const rest = normalise(vector.slice());
    for (const axis of basis) addScaled(rest, axis, -dot(rest, axis));
    if (dot(rest, rest) > DEPENDENT ** 2) basis.push(normalise(rest));
  }
  return basis;
}
