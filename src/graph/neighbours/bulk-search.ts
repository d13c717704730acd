import { rotateToPrincipalAxes } from '../../math/pca';
import { BLOCK, dot, interleave, multiply } from '../../math/vectors';
import type { BulkSearch, Propose } from './domain';

/** Blocks that stay in the processor's cache while all others pass by. */
const TILE = 16;
/** Covers rounding to 32 bits, relative to the largest possible product. */
const DOT_SLACK = 1e-6;

/** Multiplies every pair once. */
export function dotSearch(vectorAt: (slot: number) => Float32Array, dimensions: number): BulkSearch {
  return {
    breakEven: 0.2,
    run(slots, floors, propose) {
      const vectors = slots.map(vectorAt);
      const slack = DOT_SLACK * vectors.reduce((most, vector) => Math.max(most, dot(vector, vector)), 0);
      const blocks = interleave(vectors, dimensions);
      const products = new Float64Array(BLOCK * BLOCK);

      function compare(first: number, second: number): void {
        multiply(blocks[first], blocks[second], products);
        for (let at = 0; at < products.length; at++) {
          const i = first * BLOCK + Math.floor(at / BLOCK);
          const j = second * BLOCK + (at % BLOCK);
          if (i >= j || j >= slots.length) continue;
          if (products[at] + slack >= floors[slots[i]]) propose(slots[i], slots[j]);
          if (products[at] + slack >= floors[slots[j]]) propose(slots[j], slots[i]);
        }
      }

      for (let tile = 0; tile < blocks.length; tile += TILE) {
        for (let second = tile; second < blocks.length; second++) {
          for (let first = tile; first < tile + TILE && first <= second; first++) compare(first, second);
        }
      }
    },
  };
}

const LEAF_SIZE = 32;

interface Branch {
  axis: number;
  cut: number;
  low: KdCell;
  high: KdCell;
}

/** A leaf is a range of `order`. */
type KdCell = { start: number; end: number; branch: Branch | undefined };

/** Splits the points recursively at the median of their widest axis. `order` lists them leaf by leaf. */
function buildKdTree(points: Float64Array, stride: number): { root: KdCell; order: Int32Array } {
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

/** Finding the principal axes is cubic in the dimensions, and a tree prunes little beyond this many. */
const MOST_DIMENSIONS = 128;
/** Axes summed between checks for an early exit. */
const STEP = 4;
/** Covers rounding to 32 bits. */
const SLACK = 1 + 1e-6;

/** A k-d tree on the principal axes, where a few terms of a distance are enough to rule most points out. */
export function euclideanSearch(
  vectorAt: (slot: number) => Float32Array,
  dimensions: number,
): BulkSearch | undefined {
  if (dimensions > MOST_DIMENSIONS) return undefined;
  const stride = Math.ceil(dimensions / STEP) * STEP;
  return {
    breakEven: 0.05,
    run(slots, floors, propose) {
      const rotated = rotateToPrincipalAxes(slots.map(vectorAt), stride);
      const { root, order } = buildKdTree(rotated, stride);
      const points = new Float64Array(rotated.length);
      order.forEach((row, index) => {
        points.set(rotated.subarray(row * stride, (row + 1) * stride), index * stride);
      });
      const ordered = order.map((row) => slots[row]);
      const search = new TreeSearch(points, stride, ordered, floors, propose);
      for (let index = 0; index < ordered.length; index++) search.around(index, root);
    },
  };
}

class TreeSearch {
  private slot = 0;
  private readonly query: Float64Array;
  /** From the query to the current cell, along each axis (Arya and Mount's incremental distance). */
  private readonly gaps: Float64Array;

  constructor(
    private readonly points: Float64Array,
    private readonly stride: number,
    private readonly slots: Int32Array,
    private readonly floors: Float32Array,
    private readonly propose: Propose,
  ) {
    this.query = new Float64Array(stride);
    this.gaps = new Float64Array(stride);
  }

  around(index: number, root: KdCell): void {
    this.slot = this.slots[index];
    this.query.set(this.points.subarray(index * this.stride, (index + 1) * this.stride));
    this.visit(root, 0);
  }

  /** The squared distance within which a point may be a neighbour. */
  private radius(): number {
    return -this.floors[this.slot] * SLACK;
  }

  private visit({ start, end, branch }: KdCell, distance: number): void {
    if (!branch) {
      this.scan(start, end);
      return;
    }
    const gap = this.query[branch.axis] - branch.cut;
    this.visit(gap < 0 ? branch.low : branch.high, distance);
    const formerGap = this.gaps[branch.axis];
    const farDistance = distance - formerGap * formerGap + gap * gap;
    if (farDistance > this.radius()) return;
    this.gaps[branch.axis] = gap;
    this.visit(gap < 0 ? branch.high : branch.low, farDistance);
    this.gaps[branch.axis] = formerGap;
  }

  private scan(start: number, end: number): void {
    const { points, query, stride } = this;
    let radius = this.radius();
    for (let index = start; index < end; index++) {
      let distance = 0;
      for (let axis = 0, at = index * stride; axis < stride && distance <= radius; axis += STEP, at += STEP) {
        const d0 = query[axis] - points[at];
        const d1 = query[axis + 1] - points[at + 1];
        const d2 = query[axis + 2] - points[at + 2];
        const d3 = query[axis + 3] - points[at + 3];
        distance += d0 * d0 + d1 * d1 + (d2 * d2 + d3 * d3);
      }
      if (distance > radius) continue;
      this.propose(this.slot, this.slots[index]);
      radius = this.radius();
    }
  }
}
