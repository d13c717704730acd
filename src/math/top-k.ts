/** Whether `a` wins a tie with `b`. */
export type TieOrder = (a: number, b: number) => boolean;

/** Keeps the k ids with the highest scores, in a heap with the worst at its root. */
export class TopK {
  /** Scores below this are rejected. */
  private floor = -Infinity;
  private size = 0;
  private readonly ids: Int32Array;
  private readonly scores: Float64Array;

  constructor(
    private readonly k: number,
    private readonly precedes: TieOrder = (a, b) => a < b,
  ) {
    this.ids = new Int32Array(k);
    this.scores = new Float64Array(k);
  }

  /** Whether an id with this score could still be among the best. */
  admits(score: number): boolean {
    return score >= this.floor && this.k > 0;
  }

  offer(id: number, score: number): void {
    if (!this.admits(score)) return;
    if (this.size < this.k) this.rise(id, score);
    else if (this.beats(id, score, 0)) this.sink(id, score);
    if (this.size === this.k) this.floor = this.scores[0];
  }

  /** The ids that it holds, in no order. */
  peek(): number[] {
    return Array.from(this.ids.subarray(0, this.size));
  }

  /** Empties the selector, best first. */
  take(): { ids: Int32Array; scores: Float64Array } {
    const ids = new Int32Array(this.size);
    const scores = new Float64Array(this.size);
    while (this.size > 0) {
      const last = --this.size;
      ids[last] = this.ids[0];
      scores[last] = this.scores[0];
      this.sink(this.ids[last], this.scores[last]);
    }
    this.floor = -Infinity;
    return { ids, scores };
  }

  private beats(id: number, score: number, at: number): boolean {
    return score > this.scores[at] || (score === this.scores[at] && this.precedes(id, this.ids[at]));
  }

  private put(at: number, id: number, score: number): void {
    this.ids[at] = id;
    this.scores[at] = score;
  }

  private rise(id: number, score: number): void {
    let at = this.size++;
    while (at > 0) {
      const parent = (at - 1) >> 1;
      if (this.beats(id, score, parent)) break;
      this.put(at, this.ids[parent], this.scores[parent]);
      at = parent;
    }
    this.put(at, id, score);
  }

  private sink(id: number, score: number): void {
    let at = 0;
    for (let child = 1; child < this.size; child = 2 * at + 1) {
      if (child + 1 < this.size && this.beats(this.ids[child], this.scores[child], child + 1)) child++;
      if (!this.beats(id, score, child)) break;
      this.put(at, this.ids[child], this.scores[child]);
      at = child;
    }
    this.put(at, id, score);
  }
}

/** The first `count` of a ranking, skipping each candidate that is redundant beside those already chosen. */
export function diverseTop<Value>(
  ranked: Value[],
  count: number,
  isRedundant: (candidate: Value, chosen: Value[]) => boolean,
): Value[] {
  const chosen: Value[] = [];
  for (const candidate of ranked) {
    if (chosen.length >= count) break;
    if (!isRedundant(candidate, chosen)) chosen.push(candidate);
  }
  return chosen;
}
