/** A map whose values may be mere numbers of rows, each made into its value when it is asked for. */
export class RowMap<Value extends object> implements ReadonlyMap<string, Value> {
  private readonly held = new Map<string, Value | number>();

  constructor(private readonly valueAt: (row: number) => Value) {}

  get size(): number {
    return this.held.size;
  }

  has(key: string): boolean {
    return this.held.has(key);
  }

  get(key: string): Value | undefined {
    const held = this.held.get(key);
    return typeof held === 'number' ? this.valueAt(held) : held;
  }

  rowOf(key: string): number | undefined {
    const held = this.held.get(key);
    return typeof held === 'number' ? held : undefined;
  }

  set(key: string, value: Value | number): void {
    this.held.set(key, value);
  }

  delete(key: string): boolean {
    return this.held.delete(key);
  }

  keys(): MapIterator<string> {
    return this.held.keys();
  }

  *values(): MapIterator<Value> {
    for (const held of this.held.values()) yield typeof held === 'number' ? this.valueAt(held) : held;
  }

  *entries(): MapIterator<[string, Value]> {
    for (const [key, held] of this.held) yield [key, typeof held === 'number' ? this.valueAt(held) : held];
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  forEach(visit: (value: Value, key: string, map: this) => void): void {
    for (const [key, value] of this) visit(value, key, this);
  }
}
