import type { Adjacency } from '../adjacency';
import type { Links, NeighbourAttribute } from '../attributes';
import type { Slots } from '../slots';
import type { LinkBatch } from './link-batch';
import { NeighbourTable } from './table';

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
    const bereft = this.adjacency.lists
      .read(this.slots.nodes[slot])
      .filter((node) => node !== this.slots.owners[slot])
      .map((node) => this.slots.of(node))
      .filter((other) => this.table.has(other, slot));
    for (const other of bereft) this.table.remove(other, slot);
    return bereft;
  }

  private weightOf(similarity: number): number {
    return Math.max((this.attribute.linkWeight?.(similarity) ?? 1) || 0, 0);
  }

  private release(slot: number, former: number): void {
    if (!this.table.has(former, slot))
      this.adjacency.unlink(this.slots.nodes[slot], this.slots.nodes[former]);
  }
}
