/** In shares of the picture. */
export type BoxEdges = [left: number, top: number, width: number, height: number];

/** The box around some cells of a grid, which are numbered row by row. */
export function boundingBox(cells: number[], columns: number, rows: number): BoxEdges {
  const across = cells.map((cell) => cell % columns);
  const down = cells.map((cell) => Math.floor(cell / columns));
  const [left, top] = [Math.min(...across), Math.min(...down)];
  const [right, bottom] = [Math.max(...across) + 1, Math.max(...down) + 1];
  return [left / columns, top / rows, (right - left) / columns, (bottom - top) / rows];
}
