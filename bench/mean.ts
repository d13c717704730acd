export function meanOf<Row>(rows: Row[], value: (row: Row) => number): number {
  return rows.reduce((sum, row) => sum + value(row), 0) / rows.length;
}

/** The mean of the paired differences and its standard error, in points. */
export function difference(accuracies: number[], reference: number[]): string {
  const points = accuracies.map((accuracy, item) => 100 * (accuracy - reference[item]));
  const mean = meanOf(points, Number);
  const error = Math.sqrt(meanOf(points, (point) => (point - mean) ** 2) / points.length);
  return `${mean.toFixed(1)} ± ${error.toFixed(1)}`;
}
