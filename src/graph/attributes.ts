/** Ids are dense, and recycled after deletion. */
export type Node = number;

/** Strings. Objects with the same one share its node, which disappears with the last of them. */
export interface TokenAttribute {
  kind: 'tokens';
  /** The weight of each link from an object to a value. It is 1 by default. */
  weight?: number;
}

/** Each value is a node. Two values of different objects are linked if either is among the other's k nearest. */
export interface NeighbourAttribute {
  k: number;
  /** The weight of each link from an object to a value. It is 1 by default. */
  weight?: number;
  /** The weight of a link between neighbours. It is 1 by default, and less than 0 counts as 0. */
  linkWeight?: (similarity: number) => number;
}

export interface VectorAttribute extends NeighbourAttribute {
  kind: 'vectors';
  dimensions: number;
  /** Similarity is the dot product, or minus the squared distance. */
  metric: 'dot' | 'euclidean';
}

export interface CustomAttribute<V = unknown> extends NeighbourAttribute {
  kind: 'custom';
  /** Must be symmetric. */
  similarity(a: V, b: V): number;
}

export type Attribute = TokenAttribute | VectorAttribute | CustomAttribute;

type ValueOf<A> = A extends TokenAttribute
  ? string
  : A extends VectorAttribute
    ? Float32Array
    : A extends CustomAttribute<infer V>
      ? V
      : never;

export type Values<Schema> = { readonly [Name in keyof Schema]?: readonly ValueOf<Schema[Name]>[] };

/** k entries a value, best first, padded with -1. Neighbours index the objects' values, concatenated. */
export interface Links {
  neighbours: Int32Array;
  similarities: Float32Array;
}

/** Some objects' vectors, one after another, and how many each has. */
export interface Vectors {
  attribute: string;
  objects: readonly string[];
  counts: Int32Array;
  vectors: Float32Array;
  links: Links;
}

/** The tokens of one attribute, as places in `texts`. There is a list for each object. */
export interface NumberedTokens {
  attribute: string;
  texts: readonly string[];
  lists: readonly ArrayLike<number>[];
}

/** The tokens that a graph starts with. Those of one object must differ. */
export interface FirstTokens {
  /** Of the attribute that has most, since numbers are read several times faster than texts. */
  numbered?: NumberedTokens;
  others?(object: Node): Readonly<Record<string, readonly string[]>>;
}

/** Best first. */
export interface Nearest {
  nodes: Int32Array;
  similarities: Float32Array;
}
