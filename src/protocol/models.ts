/** A model whose graphs have been built from its weights, and have run on this computer. */
export interface PreparedModel {
  /** The key of its entry in the registry. */
  id: string;
  /** Its outputs are cached under this: the entry's key, and the hash of the weights. */
  cacheKey: string;
  /** The file that holds this record. */
  receipt: string;
  /** Each of the entry's graphs and tables, by its name. */
  files: Record<string, { path: string; bytes: number; sha256: string }>;
}

/** What has come of the `gpu` option so far. A model is tried when it first has work. */
export interface GpuStatus {
  /** The titles of the models that run on the graphics card. */
  models: string[];
  /** Why the others do not. */
  messages: string[];
  /** The card has failed, and is not used again while the folder is open. */
  failed?: boolean;
}
