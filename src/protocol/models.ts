/** A model whose graphs have been built from its weights, and have run on this computer. */
export interface PreparedModel {
  /** The key of its entry in the registry. */
  id: string;
  /** Its outputs are cached under this: the entry's key, and the hash of the weights. */
  cacheKey: string;
  /** The file that holds this record. */
  receipt: string;
  /** Each graph by its name, and each of the entry's files that is not weights, such as a tokenizer. */
  files: Record<string, { path: string; bytes: number; sha256: string }>;
}
