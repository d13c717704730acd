import { EigenvalueDecomposition, Matrix } from 'ml-matrix';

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
