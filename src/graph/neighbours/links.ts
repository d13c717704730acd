import type { TieOrder } from '../../math/top-k';
import type { Adjacency, LinkBatch } from '../adjacency';
import type { Links, NeighbourAttribute } from '../attributes';
import { grow } from '../lists';
import type { Slots } from './slots';

/** For each slot, a row of up to k nearest slots, best first. */
export class NeighbourTable {
  neighbours: Int32Array = new Int32Array(0);
  similarities: Float32Array = new Float32Array(0);
  lengths = new Int32Array(0);
  /** The least similarity that can still enter each row. */
  floors = new Float32Array(0);

  constructor(
    private readonly k: number,
    private readonly precedes: TieOrder,
  ) {}

  /** Empties the row, making it first if need be. */
  reset(slot: number): void {
    if (slot >= this.lengths.length) {
      this.lengths = grow(this.lengths, slot + 1);
      this.floors = grow(this.floors, slot + 1);
      this.neighbours = grow(this.neighbours, this.lengths.length * this.k);
      this.similarities = grow(this.similarities, this.lengths.length * this.k);
    }
    this.lengths[slot] = 0;
    this.floors[slot] = -Infinity;
  }

  /** Takes over the rows of that many slots. */
  load(count: number, { neighbours, similarities }: Links): void {
    const { k } = this;
    this.neighbours = neighbours;
    this.similarities = similarities;
    this.lengths = new Int32Array(count);
    this.floors = new Float32Array(count).fill(-Infinity);
    for (let slot = 0; slot < count; slot++) {
      while (this.lengths[slot] < k && neighbours[slot * k + this.lengths[slot]] >= 0) this.lengths[slot]++;
      if (k > 0 && this.lengths[slot] === k) this.floors[slot] = similarities[slot * k + k - 1];
    }
  }

  row(slot: number): Int32Array {
    return this.neighbours.subarray(slot * this.k, slot * this.k + this.lengths[slot]);
  }

  rowSimilarities(slot: number): Float32Array {
    return this.similarities.subarray(slot * this.k, slot * this.k + this.lengths[slot]);
  }

  has(slot: number, neighbour: number): boolean {
    const end = slot * this.k + this.lengths[slot];
    for (let at = slot * this.k; at < end; at++) if (this.neighbours[at] === neighbour) return true;
    return false;
  }

  /** Whether the candidate, which the row must not hold yet, is among the k best. */
  admits(slot: number, candidate: number, similarity: number): boolean {
    if (!(similarity >= this.floors[slot])) return false;
    return this.lengths[slot] < this.k || this.beats(candidate, similarity, (slot + 1) * this.k - 1);
  }

  /** Puts an admitted candidate in its place. Returns the neighbour that made way, or -1. */
  insert(slot: number, candidate: number, similarity: number): number {
    const { neighbours, similarities, lengths, k } = this;
    const start = slot * k;
    const evicted = lengths[slot] === k ? neighbours[start + k - 1] : -1;
    if (evicted < 0) lengths[slot]++;
    let at = start + lengths[slot] - 1;
    for (; at > start && this.beats(candidate, similarity, at - 1); at--) {
      neighbours[at] = neighbours[at - 1];
      similarities[at] = similarities[at - 1];
    }
    neighbours[at] = candidate;
    similarities[at] = similarity;
    if (lengths[slot] === k) this.floors[slot] = similarities[start + k - 1];
    return evicted;
  }

  remove(slot: number, neighbour: number): void {
    const at = this.row(slot).indexOf(neighbour);
    this.row(slot).copyWithin(at, at + 1);
    this.rowSimilarities(slot).copyWithin(at, at + 1);
    this.lengths[slot]--;
    this.floors[slot] = -Infinity;
  }

  private beats(candidate: number, similarity: number, at: number): boolean {
    const held = this.similarities[at];
    return similarity > held || (similarity === held && this.precedes(candidate, this.neighbours[at]));
  }
}

/** Keeps one link between two values for as long as either has the other in its row. */
export class NeighbourLinks {
  readonly table: NeighbourTable;

  constructor(
    private readonly attribute: NeighbourAttribute,
    private readonly slots: Slots,
    private readonly adjacency: Adjacency,
  ) {
    this.table = new NeighbourTable(attribute.k, slots.precedes);
  }

  /** Makes the candidate a neighbour if it is among the slot's k best so far. */
  offer(slot: number, candidate: number, similarity: number): void {
    const { table, slots } = this;
    if (!table.admits(slot, candidate, similarity) || table.has(slot, candidate)) return;
    const evicted = table.insert(slot, candidate, similarity);
    if (evicted >= 0) this.release(slot, evicted);
    if (table.has(candidate, slot)) return;
    this.adjacency.link(slots.nodes[slot], slots.nodes[candidate], this.weightOf(similarity));
  }

  /** Fills the rows of an empty table, and adds their links to the batch. */
  load(count: number, links: Links, batch: LinkBatch): void {
    const { table } = this;
    const { k } = this.attribute;
    const { nodes } = this.slots;
    table.load(count, links);
    for (let slot = 0; slot < count; slot++) {
      for (let at = slot * k; at < slot * k + table.lengths[slot]; at++) {
        const other = table.neighbours[at];
        const similarity = table.similarities[at];
        if (other > slot || similarity < table.floors[other] || !table.has(other, slot))
          batch.add(nodes[slot], nodes[other], this.weightOf(similarity));
      }
    }
  }

  clear(slot: number): void {
    if (this.table.lengths[slot] === 0) return;
    for (const neighbour of this.table.row(slot)) this.release(slot, neighbour);
    this.table.reset(slot);
  }

  /** Takes a slot out of every row, before its node is removed. Returns the slots that lost a neighbour. */
  withdraw(slot: number): number[] {
    const affected = this.adjacency.lists
      .read(this.slots.nodes[slot])
      .filter((node) => node !== this.slots.owners[slot])
      .map((node) => this.slots.of(node))
      .filter((other) => this.table.has(other, slot));
    for (const other of affected) this.table.remove(other, slot);
    return affected;
  }

  private weightOf(similarity: number): number {
    return Math.max((this.attribute.linkWeight?.(similarity) ?? 1) || 0, 0);
  }

  private release(slot: number, former: number): void {
    if (!this.table.has(former, slot))
      this.adjacency.unlink(this.slots.nodes[slot], this.slots.nodes[former]);
  }
}
