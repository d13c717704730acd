import type { Links } from '../attributes';
import { grow } from '../grow';
import type { TieOrder } from '../top-k';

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
