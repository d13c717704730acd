import { LRUCache } from 'lru-cache';
import { scaledBytes } from '../math/index';
import type { Meanings } from '../protocol/meanings';

/** A meaning in one byte a number. Its length is 1, so it needs no scale. It is empty where there is no picture. */
export type MeaningCode = Int8Array;

export function encodeMeaning(meaning: Float32Array = new Float32Array()): MeaningCode {
  const largest = meaning.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return Int8Array.from(meaning, (value) => Math.round((127 * value) / largest));
}

/** `dot` would slow down everywhere if it were given two kinds of array. A model's width is a multiple of four. */
function dotCodes(query: Float32Array, codes: Int8Array, offset: number): number {
  let sum = 0;
  for (let i = 0, at = offset; i < query.length; i += 4, at += 4)
    sum +=
      query[i] * codes[at] +
      query[i + 1] * codes[at + 1] +
      (query[i + 2] * codes[at + 2] + query[i + 3] * codes[at + 3]);
  return sum;
}

/** A table as flat arrays, for the cache or another process. */
export interface PackedMeanings {
  keys: string[];
  codes: Int8Array;
  /** What brings each row to length 1. */
  scales: Float32Array;
}

/** More than one query reads, of either items or terms. */
const KEPT_DECODED = 2500;
const GROWTH = 1.25;

/** Meanings by key, as the rows of one array. A key's meaning never changes. */
export class MeaningTable {
  revision = 0;
  private readonly rows = new Map<string, number>();
  private readonly decoded = new LRUCache<string, Float32Array>({ max: KEPT_DECODED });
  private codes: Int8Array = new Int8Array();
  private scales: Float32Array = new Float32Array();
  private dimensions = 0;

  get size(): number {
    return this.rows.size;
  }

  /** An empty table takes over the arrays. */
  adopt({ keys, codes, scales }: PackedMeanings): this {
    [this.codes, this.scales, this.dimensions] = [codes, scales, codes.length / keys.length || 0];
    for (const key of keys) this.rows.set(key, this.rows.size);
    this.revision++;
    return this;
  }

  has(key: string): boolean {
    return this.rows.has(key);
  }

  add(key: string, code: MeaningCode): void {
    if (code.length === 0 || this.has(key)) return;
    const row = this.size;
    this.dimensions = code.length;
    if (row === this.scales.length) this.reserve(Math.ceil(GROWTH * row) + 64);
    this.codes.set(code, row * code.length);
    this.scales[row] = 1 / (Math.sqrt(code.reduce((sum, value) => sum + value * value, 0)) || 1);
    this.rows.set(key, row);
    this.revision++;
  }

  get(key = ''): Float32Array | undefined {
    const row = this.rows.get(key);
    let meaning = this.decoded.get(key);
    if (meaning || row === undefined) return meaning;
    meaning = scaledBytes(this.codes, row * this.dimensions, this.dimensions, this.scales[row]);
    this.decoded.set(key, meaning);
    return meaning;
  }

  /** NaN for a key that has no meaning. */
  cosine(query: Float32Array, key = ''): number {
    const row = this.rows.get(key);
    return row === undefined
      ? Number.NaN
      : dotCodes(query, this.codes, row * this.dimensions) * this.scales[row];
  }

  /** The same for many keys and many queries. Finding the rows takes as long as the products, and is done once. */
  cosinesFor(keys: (string | undefined)[]): (query: Float32Array) => Float32Array {
    const rows = Int32Array.from(keys.map((key = '') => this.rows.get(key) ?? -1));
    return (query) => {
      const { codes, scales, dimensions } = this;
      const cosines = new Float32Array(rows.length);
      for (let at = 0; at < rows.length; at++) {
        const row = rows[at];
        cosines[at] = row < 0 ? Number.NaN : dotCodes(query, codes, row * dimensions) * scales[row];
      }
      return cosines;
    };
  }

  /** The rows of those of the keys that have one. */
  pack(wanted: Iterable<string>): PackedMeanings {
    const keys = [...new Set(wanted)].filter((key) => this.has(key));
    const [codes, scales] = [new Int8Array(keys.length * this.dimensions), new Float32Array(keys.length)];
    keys.forEach((key, index) => {
      const row = this.rows.get(key) ?? 0;
      codes.set(this.codeAt(row), index * this.dimensions);
      scales[index] = this.scales[row];
    });
    return { keys, codes, scales };
  }

  private codeAt(row: number): MeaningCode {
    return this.codes.subarray(row * this.dimensions, (row + 1) * this.dimensions);
  }

  private reserve(rows: number): void {
    const [codes, scales] = [new Int8Array(rows * this.dimensions), new Float32Array(rows)];
    codes.set(this.codes);
    scales.set(this.scales);
    [this.codes, this.scales] = [codes, scales];
  }
}

/** Items' meanings are kept by their contents, so that copies share one and a moved file keeps its own. */
export class MeaningTables implements Meanings {
  constructor(
    private readonly contentOf: (file: string) => string | undefined,
    readonly items = new MeaningTable(),
    readonly terms = new MeaningTable(),
  ) {}

  get revision(): number {
    return this.items.revision + this.terms.revision;
  }

  get termRevision(): number {
    return this.terms.revision;
  }

  get hasItems(): boolean {
    return this.items.size > 0;
  }

  ofItem(file: string): Float32Array | undefined {
    return this.items.get(this.contentOf(file));
  }

  ofTerm(term: string): Float32Array | undefined {
    return this.terms.get(term);
  }

  itemCosines(query: Float32Array, files: readonly string[]): Float32Array {
    return new Float32Array(files.length).map((_, at) => this.items.cosine(query, this.contentOf(files[at])));
  }

  termCosines(query: Float32Array, terms: readonly string[]): Float32Array {
    return new Float32Array(terms.length).map((_, at) => this.terms.cosine(query, terms[at]));
  }
}
