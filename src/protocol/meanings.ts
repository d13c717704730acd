/** A meaning is a unit vector in the space that SigLIP 2 has for both pictures and text. */

/** The meanings that have been computed so far. They arrive in the background, and may never. */
export interface Meanings {
  /** Grows whenever meanings arrive. */
  readonly revision: number;
  /** Grows only when those of terms do. */
  readonly termRevision: number;
  /** Whether any item has one. */
  readonly hasItems: boolean;
  /** Of a picture, or of a clip's key frames. The array is shared, and must not be changed. */
  ofItem(file: string): Float32Array | undefined;
  /** Of a term as the graph labels it, or of any word that was asked for. The array is shared, too. */
  ofTerm(term: string): Float32Array | undefined;
  /** The cosine of a meaning with that of each item, in one pass. NaN for an item that has none. */
  itemCosines(query: Float32Array, files: readonly string[]): Float32Array;
  termCosines(query: Float32Array, terms: readonly string[]): Float32Array;
}
