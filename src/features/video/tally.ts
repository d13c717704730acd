/** Weight over a grid of columns and rows, shared between the nearest cells so that a small shift counts little. */
export class MotionHistogram {
  private readonly cells: Float32Array;

  constructor(
    private readonly columns: number,
    private readonly rows: number,
  ) {
    this.cells = new Float32Array(columns * rows);
  }

  /** `x` and `y` are in 0..1, and are held to it. */
  add(x: number, y: number, weight: number): void {
    const { cells, columns, rows } = this;
    const across = Math.min(Math.max(x * columns - 0.5, 0), columns - 1);
    const down = Math.min(Math.max(y * rows - 0.5, 0), rows - 1);
    const right = across - (across | 0);
    const below = down - (down | 0);
    const at = (down | 0) * columns + (across | 0);
    cells[at] += weight * (1 - right) * (1 - below);
    if (right > 0) cells[at + 1] += weight * right * (1 - below);
    if (below > 0) cells[at + columns] += weight * (1 - right) * below;
    if (right > 0 && below > 0) cells[at + columns + 1] += weight * right * below;
  }

  weights(): number[] {
    return [...this.cells];
  }

  /** The root of each cell's share of a total. */
  roots(total: number): number[] {
    return this.weights().map((weight) => Math.sqrt(weight / total));
  }

  /** The roots as sums and unsigned differences of left and right, which a mirror leaves as they are. */
  folded(total: number): number[] {
    const { columns } = this;
    return this.roots(total).map((root, at, roots) => {
      const column = at % columns;
      const twin = roots[at + columns - 1 - 2 * column];
      return (column < columns / 2 ? root + twin : Math.abs(root - twin)) * Math.SQRT1_2;
    });
  }
}
