/**
 * Finds the words of a long list that are worth embedding. A word's stand-in is the mean of its tokens' embeddings,
 * which costs no run of the model.
 */
import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { mean, normalise, products, TopK } from '../../math/index';

/** A word whose true meaning is known. */
export interface KnownWord {
  standIn: Float32Array;
  /** How well it suits each of the pictures. */
  scores: number[];
}

const RIDGE = 1;

const transposed = (rows: ArrayLike<number>[]) =>
  Array.from({ length: rows[0].length }, (_, column) => Float32Array.from(rows, (row) => row[column]));

/** For each picture, the direction in which the stand-ins of the words that suit it lie, by ridge regression. */
export function directionsFrom(known: KnownWord[]): Float32Array[] {
  const centred = (values: Float32Array) => {
    const centre = mean([...values]);
    return values.map((value) => value - centre);
  };
  const features = transposed(known.map(({ standIn }) => normalise(standIn))).map(centred);
  const targets = transposed(known.map(({ scores }) => scores)).map(centred);
  const gram = new Matrix(products(features)).add(Matrix.eye(features.length, features.length, RIDGE));
  const weights = new CholeskyDecomposition(gram).solve(new Matrix(products(features, targets)));
  return transposed(weights.to2DArray());
}

/** Keeps the most promising words for each picture, from stand-ins that come a slice at a time. */
export class PromisingWords {
  private readonly best: TopK[];
  private offered = 0;

  constructor(
    private readonly directions: Float32Array[],
    private readonly count: number,
  ) {
    this.best = directions.map(() => new TopK(count));
  }

  /** A word's bonus is added to the log-odds that it is expected to have. */
  offer(standIns: Float32Array[], bonuses: number[]): void {
    products(standIns.map(normalise), this.directions).forEach((scores, row) => {
      for (const [picture, best] of this.best.entries())
        best.offer(this.offered, scores[picture] + bonuses[row]);
      this.offered++;
    });
  }

  /** By their places among those offered: every picture's first choice, then every picture's second, and so on. */
  take(): number[] {
    const choices = this.best.map((best) => best.take().ids);
    const chosen = new Set<number>();
    for (let rank = 0; rank < this.count; rank++)
      for (const ids of choices) if (rank < ids.length) chosen.add(ids[rank]);
    return [...chosen].slice(0, this.count);
  }
}
