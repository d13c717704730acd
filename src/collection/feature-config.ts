import { checkEncoding } from '../captions/encoding';
import { FEATURE_VERSIONS, type Features } from '../features/kinds';
import { MixedMediaGraph, type VectorAttribute } from '../graph/index';
import type { FeatureKind } from '../protocol/engine';
import type { Medium } from '../protocol/media';
import type { PreparedModel } from '../protocol/models';

/** How one kind of features becomes a graph. */
export interface FeatureConfig {
  features: FeatureKind;
  model?: PreparedModel;
  /** Where the `imported` features are read from, and how many numbers each vector has. */
  imported?: { path: string; dimensions: number };
  /** The user's encoding, in which documents are read. */
  encoding?: string;
  /** Nearest-neighbour links from each vector. */
  k: number;
  /** Whether a picture is a set of regions, and not one vector. */
  regional?: boolean;
  /** Whether folders, file names and the text around a picture are left out of the graph. */
  ignoresNames?: boolean;
}

const REGION_DIMENSIONS = 30;
/** On Corel5k's training pictures and the demo's, 384 did no better, and 128 about half a point worse. */
const WHOLE_DIMENSIONS = 192;

/** Names and texts guide suggestions, but a walk among terms and pictures should not stray through them. */
const NAME_WEIGHT = 0.001;

/** The attributes whose values are vectors. */
export const SENSES = ['looks', 'motion', 'sound', 'topic'] as const;
export type Sense = (typeof SENSES)[number];

export const forSenses = <Value>(make: (sense: Sense) => Value) =>
  Object.fromEntries(SENSES.map((sense) => [sense, make(sense)])) as Record<Sense, Value>;

/** Whether a sense's values are regions, and not one vector for the whole item. */
export const isRegional = (config: FeatureConfig, sense: Sense) =>
  sense === 'looks' && config.regional === true;

export const dimensionsOf = (config: FeatureConfig, sense: Sense) =>
  isRegional(config, sense) ? REGION_DIMENSIONS : WHOLE_DIMENSIONS;

/** A medium's key names only what its vectors come from, so another picture model leaves sounds and documents cached. */
export function cacheKeysOf({ regional, model, imported, encoding }: FeatureConfig): Record<Medium, string> {
  const key = (name: keyof typeof FEATURE_VERSIONS, detail = '') =>
    `${name} ${FEATURE_VERSIONS[name]} ${detail}`;
  if (imported) {
    const all = key('imported', `${imported.dimensions} ${imported.path}`);
    return { picture: all, clip: all, sound: all, document: all };
  }
  const picture = model?.cacheKey ?? key(regional ? 'paper' : 'offline');
  const sound = key('sound');
  const document = key('topic', checkEncoding(encoding ?? 'utf-8'));
  return { picture, clip: key('motion', sound + picture), sound, document };
}

/** For what is derived from the vectors of all media. */
export const cacheKeyOf = (config: FeatureConfig) => Object.values(cacheKeysOf(config)).join();

export function rowsOf(flat: Float32Array, dimensions: number): Float32Array[] {
  const row = (_: unknown, index: number) => flat.subarray(index * dimensions, (index + 1) * dimensions);
  return Array.from({ length: flat.length / dimensions }, row);
}

export function vectorsOf(config: FeatureConfig, sense: Sense, description: Features): Float32Array[] {
  if (isRegional(config, sense))
    return rowsOf(new Float32Array(description.regions ?? []), REGION_DIMENSIONS);
  const vector = description[sense === 'looks' ? 'picture' : sense];
  return vector ? [vector] : [];
}

function attributeFor(config: FeatureConfig, sense: Sense): VectorAttribute {
  const shape = { kind: 'vectors', dimensions: dimensionsOf(config, sense), k: config.k } as const;
  return isRegional(config, sense)
    ? { ...shape, metric: 'euclidean' }
    : { ...shape, metric: 'dot', linkWeight: (cosine) => Math.exp(5 * (cosine - 1)) };
}

/** An item has `terms`, a `folder`, `words` in its name, the words of its `text`, and the senses of its medium. */
export function createGraph(config: FeatureConfig) {
  return new MixedMediaGraph({
    terms: { kind: 'tokens' },
    folder: { kind: 'tokens', weight: NAME_WEIGHT },
    words: { kind: 'tokens', weight: NAME_WEIGHT },
    text: { kind: 'tokens', weight: NAME_WEIGHT },
    ...forSenses((sense) => attributeFor(config, sense)),
  });
}
