/** What a walk leaves on some terms, by their places in a `TermList`. */
export interface TermShares {
  places: number[];
  values: number[];
}

/** The shares of several walks, side by side. Clearing it costs only the terms that they reached. */
export class ShareTable {
  private readonly reached: number[] = [];
  private readonly marks: Uint8Array;
  private readonly cells: Float64Array;

  constructor(
    terms: number,
    private readonly walks: number,
  ) {
    this.marks = new Uint8Array(terms);
    this.cells = new Float64Array(terms * walks);
  }

  has(place: number): boolean {
    return this.marks[place] === 1;
  }

  get(place: number, walk: number): number {
    return this.cells[place * this.walks + walk];
  }

  reach(place: number): void {
    if (this.marks[place] === 0) this.reached.push(place);
    this.marks[place] = 1;
  }

  add(walk: number, { places, values }: TermShares, scale = 1): void {
    for (let i = 0; i < places.length; i++) {
      this.reach(places[i]);
      this.cells[places[i] * this.walks + walk] += scale * values[i];
    }
  }

  clear(): void {
    for (const place of this.reached.splice(0)) {
      this.marks[place] = 0;
      for (let walk = 0; walk < this.walks; walk++) this.cells[place * this.walks + walk] = 0;
    }
  }
}
