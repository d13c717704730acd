type NumberArray = Int32Array | Float32Array | Float64Array;

/** The array itself if it has `length` entries, or else a copy with room to spare, padded with zeros. */
export function grow<T extends NumberArray>(array: T, length: number): T {
  if (length <= array.length) return array;
  const larger = new (array.constructor as new (length: number) => T)(Math.max(length, 2 * array.length));
  larger.set(array);
  return larger;
}

/** A growable list for each id, all in one buffer. An entry is `stride` 32-bit cells. */
export class Lists {
  cells = new Int32Array(0);
  /** The same memory as `cells`. */
  floats = new Float32Array(0);
  /** In cells. */
  starts = new Int32Array(0);
  /** In entries. */
  lengths = new Int32Array(0);
  private capacities = new Int32Array(0);
  private used = 0;

  constructor(private readonly stride: number) {}

  length(id: number): number {
    return id < this.lengths.length ? this.lengths[id] : 0;
  }

  /** The first cell of each entry. */
  read(id: number): number[] {
    const heads: number[] = [];
    for (let i = 0; i < this.length(id); i++) heads.push(this.cells[this.starts[id] + i * this.stride]);
    return heads;
  }

  /** All the cells of a list, in place. */
  view(id: number): Int32Array {
    const start = this.starts[id] ?? 0;
    return this.cells.subarray(start, start + this.length(id) * this.stride);
  }

  clear(id: number): void {
    if (id < this.lengths.length) this.lengths[id] = 0;
  }

  /** Adds an entry and returns its first cell. Any list may move, and `cells` may be replaced. */
  append(id: number, head: number): number {
    const length = this.length(id);
    if (length === 0 || length === this.capacities[id]) this.reserve(id, Math.max(1, length));
    const cell = this.starts[id] + this.lengths[id]++ * this.stride;
    this.cells[cell] = head;
    return cell;
  }

  reserve(id: number, extra: number): void {
    if (id >= this.lengths.length) {
      this.starts = grow(this.starts, id + 1);
      this.lengths = grow(this.lengths, id + 1);
      this.capacities = grow(this.capacities, id + 1);
    }
    const capacity = this.lengths[id] + extra;
    if (capacity <= this.capacities[id]) return;
    if (this.used + capacity * this.stride > this.cells.length) this.compact(capacity * this.stride);
    this.move(id, this.cells, capacity);
  }

  /** Starts afresh, with empty lists of these capacities. Memory that no list has used yet costs nothing. */
  layOut(capacities: Int32Array<ArrayBuffer>): void {
    this.capacities = capacities;
    this.lengths = new Int32Array(capacities.length);
    this.starts = new Int32Array(capacities.length);
    this.used = 0;
    for (let id = 0; id < capacities.length; id++) {
      this.starts[id] = this.used;
      this.used += capacities[id] * this.stride;
    }
    this.cells = new Int32Array(2 * this.used);
    this.floats = new Float32Array(this.cells.buffer);
  }

  /** Reclaims what moved and shrunken lists left behind. The free space pays for the next compaction. */
  private compact(extraCells: number): void {
    const { cells, lengths, capacities } = this;
    const kept = (id: number) => Math.min(capacities[id], 2 * lengths[id]);
    let needed = extraCells;
    for (let id = 0; id < lengths.length; id++) needed += kept(id) * this.stride;
    this.cells = new Int32Array(3 * needed + lengths.length);
    this.floats = new Float32Array(this.cells.buffer);
    this.used = 0;
    for (let id = 0; id < lengths.length; id++) this.move(id, cells, kept(id));
  }

  private move(id: number, source: Int32Array, capacity: number): void {
    const { cells, used } = this;
    const start = this.starts[id];
    const count = this.lengths[id] * this.stride;
    for (let i = 0; i < count; i++) cells[used + i] = source[start + i];
    this.starts[id] = used;
    this.capacities[id] = capacity;
    this.used += capacity * this.stride;
  }
}
