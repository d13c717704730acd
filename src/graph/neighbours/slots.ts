import type { TieOrder } from '../../math/top-k';
import type { Node } from '../attributes';
import { grow } from '../lists';

export const VACANT = -1;

/** Numbers one attribute's values densely, so that their storage has no gaps for other nodes. */
export class Slots {
  nodes = new Int32Array(0);
  /** An object, or VACANT. */
  owners = new Int32Array(0);
  /** An upper bound on slots. */
  end = 0;
  private positions = new Int32Array(0);
  private byNode = new Int32Array(0);
  private readonly free: number[] = [];

  constructor(private readonly labels: readonly string[]) {}

  get count(): number {
    return this.end - this.free.length;
  }

  /** By object name, then position: unlike ids, these do not depend on the order of updates. */
  readonly precedes: TieOrder = (a, b) =>
    this.owners[a] === this.owners[b]
      ? this.positions[a] < this.positions[b]
      : this.labels[this.owners[a]] < this.labels[this.owners[b]];

  of(node: Node): number {
    return this.byNode[node];
  }

  occupied(): number[] {
    const slots: number[] = [];
    for (let slot = 0; slot < this.end; slot++) if (this.owners[slot] !== VACANT) slots.push(slot);
    return slots;
  }

  add(node: Node, owner: Node, position: number): number {
    const slot = this.free.pop() ?? this.end++;
    this.nodes = grow(this.nodes, this.end);
    this.owners = grow(this.owners, this.end);
    this.positions = grow(this.positions, this.end);
    this.byNode = grow(this.byNode, node + 1);
    this.nodes[slot] = node;
    this.owners[slot] = owner;
    this.positions[slot] = position;
    this.byNode[node] = slot;
    return slot;
  }

  remove(slot: number): void {
    this.owners[slot] = VACANT;
    this.free.push(slot);
  }
}
