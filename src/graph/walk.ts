import { Adjacency, LINK_CELLS, LinkBatch, WEIGHT } from './adjacency';
import type { Node } from './attributes';
import { grow, type Lists } from './lists';

/** The restart vector v. Weights may be negative, and need not sum to 1. */
export type Seeds = Iterable<readonly [Node, number]>;

export interface WalkOptions {
  /** The probability c of returning to the seeds at each step; 0.8 by default, as in the paper. */
  restart?: number;
  /** The tolerance, as a share of the seeds' total magnitude. */
  epsilon?: number;
}

/** The solution of u = (1 − c)Au + cv, with A normalised by column. Sparse and unordered. */
export interface Walk {
  nodes: Int32Array;
  mass: Float64Array;
}

/** Checks what every solver needs in order to finish. `size` is the graph's. */
export function walkProblem(size: number, seeds: Seeds, { restart = 0.8, epsilon }: WalkOptions) {
  if (!(restart > 0 && restart <= 1)) throw new RangeError('restart must be above 0 and at most 1.');
  if (epsilon !== undefined && !(epsilon > 0)) throw new RangeError('epsilon must be above 0.');
  const entries = [...seeds];
  let magnitude = 0;
  for (const [node, weight] of entries) {
    if (!(Number.isInteger(node) && node >= 0 && node < size)) throw new RangeError(`No node ${node}.`);
    magnitude += Math.abs(weight);
  }
  if (!Number.isFinite(magnitude)) throw new RangeError('Seeds must have finite weights.');
  return { entries, restart, epsilon, magnitude };
}

export type WalkProblem = ReturnType<typeof walkProblem>;

/**
 * The largest power of ten that finds 99% of the exact top ten terms on the paper's graph of Corel5k,
 * walking from a tenth of the training pictures with their keywords removed.
 */
export const DEFAULT_EPSILON = 1e-8;

/** Limits that no residual can have: the walk has not reached the node, or has it in the queue. */
const UNTOUCHED = 0;
const QUEUED = Infinity;

/**
 * Forward push (Andersen, Chung and Lang, 2006): a node whose residual exceeds epsilon for each of its
 * links keeps the share c and passes on the rest. A walk clears only the scratch space that it touched.
 */
export class ForwardPush {
  /** For each node, its residual and then the limit above which it is queued: one cache line for both. */
  private state = new Float64Array(0);
  private pushed = new Float64Array(0);
  private touched = new Int32Array(0);
  /** A ring buffer of the nodes that are to be pushed. */
  private queue = new Int32Array(0);
  private tail = 0;
  private touchedCount = 0;
  /** The limit of a residual, for each link of its node. */
  private threshold = 0;

  constructor(private readonly adjacency: Adjacency) {}

  solve(problem: WalkProblem): Walk {
    const size = this.adjacency.degrees.length;
    this.state = grow(this.state, 2 * size);
    this.pushed = grow(this.pushed, size);
    this.touched = grow(this.touched, size);
    this.queue = grow(this.queue, size + 1);

    let seedCount = 0;
    for (const [node, weight] of problem.entries) {
      this.state[2 * node] += weight;
      if (this.state[2 * node + 1] === QUEUED) continue;
      this.state[2 * node + 1] = QUEUED;
      this.touched[seedCount] = node;
      this.queue[seedCount++] = node;
    }
    // Never 0, which would read as UNTOUCHED.
    const threshold = Math.max((problem.epsilon ?? DEFAULT_EPSILON) * problem.magnitude, 1e-300);
    return this.collect(this.push(seedCount, 1 - problem.restart, threshold), problem.restart);
  }

  /** Returns the number of nodes touched. */
  private push(seedCount: number, onward: number, threshold: number): number {
    const { state, pushed, queue } = this;
    const { degrees, tokenCounts, tokenLinks } = this.adjacency;
    const { cells, floats, starts, lengths } = this.adjacency.lists;
    this.threshold = threshold;
    this.touchedCount = this.tail = seedCount;
    for (let head = 0; head !== this.tail; head = head + 1 === queue.length ? 0 : head + 1) {
      const node = queue[head];
      const residual = state[2 * node];
      pushed[node] += residual;
      state[2 * node] = 0;
      state[2 * node + 1] = threshold * (lengths[node] + tokenCounts[node]);
      if (degrees[node] === 0) continue;
      const share = (onward * residual) / degrees[node];
      for (let at = 0; tokenCounts[node] > 0 && at < tokenLinks.length; at++) {
        const { tokens, objects, weight, muted } = tokenLinks[at];
        if (objects.length(node) > 0) this.giveEach(objects, node, share * weight);
        else if (tokens.length(node) > 0 && !muted.has(node)) this.giveEach(tokens, node, share * weight);
      }
      const end = starts[node] + lengths[node] * LINK_CELLS;
      for (let cell = starts[node]; cell < end; cell += LINK_CELLS)
        this.give(state, cells[cell], share * floats[cell + WEIGHT]);
    }
    return this.touchedCount;
  }

  private giveEach({ cells, starts, lengths }: Lists, node: Node, mass: number): void {
    const { state } = this;
    for (let cell = starts[node], end = cell + lengths[node]; cell < end; cell++)
      if (cells[cell] >= 0) this.give(state, cells[cell], mass);
  }

  private give(state: Float64Array, target: Node, mass: number): void {
    const at = 2 * target;
    state[at] += mass;
    if (state[at + 1] === UNTOUCHED) {
      const { lists, tokenCounts } = this.adjacency;
      state[at + 1] = this.threshold * (lists.lengths[target] + tokenCounts[target]);
      this.touched[this.touchedCount++] = target;
    }
    if (Math.abs(state[at]) > state[at + 1]) {
      state[at + 1] = QUEUED;
      this.queue[this.tail] = target;
      this.tail = this.tail + 1 === this.queue.length ? 0 : this.tail + 1;
    }
  }

  /** Residuals count too, or a hub that never reached its limit would get nothing. */
  private collect(count: number, restart: number): Walk {
    const { state, pushed } = this;
    const nodes = this.touched.slice(0, count);
    const mass = new Float64Array(count);
    for (let i = 0; i < count; i++) {
      const node = nodes[i];
      mass[i] = restart * (pushed[node] + state[2 * node]);
      pushed[node] = 0;
      state[2 * node] = 0;
      state[2 * node + 1] = UNTOUCHED;
    }
    return { nodes, mass };
  }
}

/** Two nodes, and the weight between them. */
export type WeightedLink = readonly [Node, Node, number];

/**
 * A walk on a small graph that is made for it. `seeds` and the result are by node, and are masses per unit of
 * degree, so that each node ends with a weighted mean of the seeds around it, however many links it has.
 */
export function walkOnLinks(
  size: number,
  links: WeightedLink[],
  seeds: number[],
  options: WalkOptions,
): Float64Array {
  const [adjacency, batch] = [new Adjacency(), new LinkBatch()];
  for (const link of links) batch.add(...link);
  adjacency.load(size, batch);
  const { degrees } = adjacency;
  const weighted = seeds.map((seed, node) => [node, seed * degrees[node]] as const);
  const { nodes, mass } = new ForwardPush(adjacency).solve(walkProblem(size, weighted, options));
  const masses = new Float64Array(size);
  for (const [at, node] of nodes.entries()) masses[node] = mass[at] / (degrees[node] || 1);
  return masses;
}
