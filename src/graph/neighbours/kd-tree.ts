const LEAF_SIZE = 32;

export interface Branch {
  axis: number;
  cut: number;
  low: KdCell;
  high: KdCell;
}

/** A leaf is a range of `order`. */
export type KdCell = { start: number; end: number; branch: Branch | undefined };

/** Halves the points along their widest axis, again and again. `order` lists them leaf by leaf. */
export function buildKdTree(points: Float64Array, stride: number): { root: KdCell; order: Int32Array } {
  const order = Int32Array.from({ length: points.length / stride }, (_, index) => index);

  function widestAxis(members: Int32Array): number {
    const sums = new Float64Array(stride);
    const squares = new Float64Array(stride);
    for (const member of members) {
      for (let axis = 0; axis < stride; axis++) {
        const value = points[member * stride + axis];
        sums[axis] += value;
        squares[axis] += value * value;
      }
    }
    const spreads = squares.map((square, axis) => square - sums[axis] ** 2 / members.length);
    return spreads.indexOf(Math.max(...spreads));
  }

  function split(start: number, end: number): KdCell {
    if (end - start <= LEAF_SIZE) return { start, end, branch: undefined };
    const members = order.subarray(start, end);
    const axis = widestAxis(members);
    members.sort((a, b) => points[a * stride + axis] - points[b * stride + axis]);
    const middle = (start + end) >> 1;
    const cut = points[order[middle] * stride + axis];
    return { start, end, branch: { axis, cut, low: split(start, middle), high: split(middle, end) } };
  }

  return { root: split(0, order.length), order };
}
