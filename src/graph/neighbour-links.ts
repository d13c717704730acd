import type { Adjacency } from './adjacency';
import type { Links, NeighbourAttribute } from './attributes';
import { NeighbourTable } from './neighbour-table';
import type { Slots } from './slots';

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
    const { table } = this;
    if (!table.admits(slot, candidate, similarity) || table.has(slot, candidate)) return;
    const evicted = table.insert(slot, candidate, similarity);
    if (evicted >= 0) this.release(slot, evicted);
    if (!table.has(candidate, slot)) this.link(slot, candidate, similarity);
  }

  /** Fills the rows of an empty table, and returns how many links `linkRows` will give each slot. */
  loadRows(count: number, links: Links): Int32Array {
    const linked = new Int32Array(count);
    this.table.load(count, links);
    this.forEachPair(count, (slot, other) => {
      linked[slot]++;
      linked[other]++;
    });
    return linked;
  }

  linkRows(count: number): void {
    this.forEachPair(count, (slot, other, similarity) => this.link(slot, other, similarity));
  }

  clear(slot: number): void {
    if (this.table.lengths[slot] === 0) return;
    for (const neighbour of this.table.row(slot)) this.release(slot, neighbour);
    this.table.reset(slot);
  }

  /** Takes a slot out of every row, before its node is removed. Returns the slots that lost a neighbour. */
  withdraw(slot: number): number[] {
    const bereft = this.adjacency.lists
      .read(this.slots.nodes[slot])
      .filter((node) => node !== this.slots.owners[slot])
      .map((node) => this.slots.of(node))
      .filter((other) => this.table.has(other, slot));
    for (const other of bereft) this.table.remove(other, slot);
    return bereft;
  }

  private forEachPair(count: number, visit: (slot: number, other: number, similarity: number) => void): void {
    const { table } = this;
    const { k } = this.attribute;
    for (let slot = 0; slot < count; slot++) {
      for (let at = slot * k; at < slot * k + table.lengths[slot]; at++) {
        const other = table.neighbours[at];
        if (other > slot || !table.has(other, slot)) visit(slot, other, table.similarities[at]);
      }
    }
  }

  private link(slot: number, other: number, similarity: number): void {
    const weight = this.attribute.linkWeight?.(similarity) ?? 1;
    this.adjacency.link(this.slots.nodes[slot], this.slots.nodes[other], Math.max(weight || 0, 0));
  }

  private release(slot: number, former: number): void {
    if (!this.table.has(former, slot))
      this.adjacency.unlink(this.slots.nodes[slot], this.slots.nodes[former]);
  }
}
