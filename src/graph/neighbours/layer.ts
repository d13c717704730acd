import { sum } from '../../math/statistics';
import { TopK } from '../../math/top-k';
import type { LinkBatch } from '../adjacency';
import type { CustomAttribute, Links, Nearest, Node, VectorAttribute, Vectors } from '../attributes';
import type { Nodes } from '../layer';
import { Layer } from '../layer';
import { type BulkSearch, customDomain, type Domain, VectorDomain } from './domain';
import { NeighbourLinks, NeighbourTable } from './links';
import { Slots, VACANT } from './slots';

/**
 * An attribute whose values link to their nearest. A value is pending when it is new or has lost a
 * neighbour. Every other row holds the k best of a set that includes all settled values.
 */
export class NeighbourLayer extends Layer {
  readonly pending = new Set<number>();
  readonly slots: Slots;
  readonly domain: Domain;
  private readonly links: NeighbourLinks;
  private readonly k: number;
  /** The slots that the latest `replace` left pending. */
  readonly invalidated: number[] = [];

  constructor(name: string, nodes: Nodes, attribute: VectorAttribute | CustomAttribute) {
    super(name, nodes, attribute.weight);
    this.k = attribute.k;
    if (!Number.isInteger(this.k) || this.k < 0) throw new RangeError(`k of "${name}" must be 0, 1, 2, …`);
    this.slots = new Slots(nodes.labels);
    this.domain = attribute.kind === 'vectors' ? new VectorDomain(attribute) : customDomain(attribute);
    this.links = new NeighbourLinks(attribute, this.slots, nodes.adjacency);
  }

  check(value: unknown): void {
    const fault = this.domain.fault(value);
    if (fault) throw new TypeError(`A value of "${this.name}" ${fault}.`);
  }

  /** Rounded to 32 bits, as in the table, so that ties are the same everywhere. */
  similarity(query: unknown, slot: number): number {
    return Math.fround(this.domain.similarity(query, slot));
  }

  slotsOf(object: Node): number[] {
    return this.values.read(object).map((node) => this.slots.of(node));
  }

  nearest(query: unknown, count: number, accept?: (owner: Node) => boolean): Nearest {
    this.check(query);
    const { owners, nodes, end, precedes } = this.slots;
    const best = new TopK(Math.min(count, end), precedes);
    for (let slot = 0; slot < end; slot++) {
      if (owners[slot] === VACANT || (accept && !accept(owners[slot]))) continue;
      best.offer(slot, this.similarity(query, slot));
    }
    const { ids, scores } = best.take();
    return { nodes: ids.map((slot) => nodes[slot]), similarities: new Float32Array(scores) };
  }

  settle(slots: readonly number[]): void {
    for (const slot of slots) if (this.pending.delete(slot)) this.search(slot);
  }

  settleOldest(limit: number): void {
    const remaining = this.pending.size - limit;
    for (const slot of this.pending) {
      if (this.pending.size <= remaining) return;
      this.settle([slot]);
    }
  }

  settleAll(): void {
    const { bulk } = this.domain;
    if (bulk && this.pending.size > bulk.breakEven * this.slots.count) this.searchAll(bulk);
    else this.settle([...this.pending]);
  }

  exportLinks(objects: readonly Node[]): Links {
    const slots = objects.flatMap((object) => this.slotsOf(object));
    const indexes = new Int32Array(this.slots.end).fill(-1);
    for (const [index, slot] of slots.entries()) indexes[slot] = index;
    const neighbours = new Int32Array(slots.length * this.k).fill(-1);
    const similarities = new Float32Array(neighbours.length);
    for (const [index, slot] of slots.entries()) {
      const row = this.links.table.row(slot).map((neighbour) => indexes[neighbour]);
      if (row.includes(-1))
        throw new RangeError(`Links of "${this.name}" lead to objects that were not listed.`);
      neighbours.set(row, index * this.k);
      similarities.set(this.links.table.rowSimilarities(slot), index * this.k);
    }
    return { neighbours, similarities };
  }

  importLinks(objects: readonly Node[], { neighbours, similarities }: Links): void {
    const slots = objects.flatMap((object) => this.slotsOf(object));
    const fits = neighbours.length === slots.length * this.k && similarities.length === neighbours.length;
    if (!fits || neighbours.some((index) => index >= slots.length)) {
      throw new RangeError(`The links do not fit these objects' values of "${this.name}".`);
    }
    this.version++;
    // The imported rows know nothing of other values, which must therefore be offered to them.
    if (slots.length < this.slots.count) for (const slot of this.slots.occupied()) this.invalidate(slot);
    for (const slot of slots) this.links.clear(slot);
    const { owners } = this.slots;
    slots.forEach((slot, index) => {
      for (let at = index * this.k; at < (index + 1) * this.k && neighbours[at] >= 0; at++) {
        const neighbour = slots[neighbours[at]];
        if (owners[neighbour] !== owners[slot]) this.links.offer(slot, neighbour, similarities[at]);
      }
      this.pending.delete(slot);
    });
  }

  /** Takes its first values, with their links left to the batch. `objects` are the nodes of `arrays.objects`. */
  load(objects: readonly Node[], { counts, vectors, links }: Vectors, batch: LinkBatch): void {
    const { domain, slots, nodes, values } = this;
    const total = sum(counts);
    const fits = domain instanceof VectorDomain && vectors.length === total * domain.dimensions;
    if (!fits || counts.length !== objects.length || links.neighbours.length !== total * this.k)
      throw new RangeError(`The arrays do not fit "${this.name}".`);
    domain.adopt(vectors);
    objects.forEach((object, index) => {
      if (counts[index] === 0) return;
      this.holders++;
      values.reserve(object, counts[index]);
      for (let position = 0; position < counts[index]; position++) {
        const node = nodes.name(this.name, '');
        slots.add(node, object, position);
        values.append(object, node);
        batch.add(object, node, this.weight);
      }
    });
    this.links.load(total, links, batch);
  }

  protected exchange(object: Node, former: Node[], values: readonly unknown[]): Node[] {
    // Adding comes first, as the new values may be views of the former ones.
    const current = values.map((value, position) => this.add(object, position, value));
    for (const node of former) this.remove(node);
    return current;
  }

  private add(object: Node, position: number, value: unknown): Node {
    const node = this.nodes.add(this.name, '', 1 + 2 * this.k);
    const slot = this.slots.add(node, object, position);
    this.nodes.adjacency.link(object, node, this.weight);
    this.domain.put(slot, value);
    this.links.table.reset(slot);
    this.invalidate(slot);
    return node;
  }

  private remove(node: Node): void {
    const slot = this.slots.of(node);
    for (const other of this.links.withdraw(slot)) this.invalidate(other);
    this.pending.delete(slot);
    this.slots.remove(slot);
    this.nodes.remove(node);
  }

  private invalidate(slot: number): void {
    if (this.k === 0) return;
    this.pending.add(slot);
    this.invalidated.push(slot);
  }

  /** One pass finds the slot's nearest, and the settled rows that it belongs in. */
  private search(slot: number): void {
    this.version++;
    const { owners, end, precedes } = this.slots;
    const { floors } = this.links.table;
    const query = this.domain.get(slot);
    const best = new TopK(this.k, precedes);
    for (let other = 0; other < end; other++) {
      if (owners[other] === VACANT || owners[other] === owners[slot]) continue;
      const similarity = this.similarity(query, other);
      best.offer(other, similarity);
      if (similarity >= floors[other] && !this.pending.has(other)) this.links.offer(other, slot, similarity);
    }
    const { ids, scores } = best.take();
    for (const [rank, other] of ids.entries()) this.links.offer(slot, other, scores[rank]);
  }

  private searchAll(bulk: BulkSearch): void {
    this.version++;
    const { owners, precedes } = this.slots;
    const slots = this.slots.occupied();
    const found = new NeighbourTable(this.k, precedes);
    for (const slot of slots) found.reset(slot);
    bulk.run(slots, found.floors, (slot, candidate) => {
      if (owners[slot] === owners[candidate]) return;
      const similarity = this.similarity(this.domain.get(slot), candidate);
      if (found.admits(slot, candidate, similarity)) found.insert(slot, candidate, similarity);
    });
    for (const slot of slots) {
      const similarities = found.rowSimilarities(slot);
      for (const [rank, other] of found.row(slot).entries())
        this.links.offer(slot, other, similarities[rank]);
    }
    this.pending.clear();
  }
}
