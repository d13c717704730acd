/** What a ranker is, and what it is configured and tuned with. */
import type { Node } from '../../graph/index';
import type { RidgeSettings } from '../../math/index';
import type { Meanings } from '../../protocol/meanings';
import type { ItemGraph } from '../item-graph';
import type { Lexicon } from '../new-words/index';
import type { EmbeddingTable } from './embedding-table';
import type { EmbeddingSettings, Spreads } from './embeddings';
import { type FeatureName, featuresWithout } from './features';
import type { MeaningSpace } from './meaning-space';
import type { Neighbourhood } from './neighbours';
import type { Ranking } from './ranking';

/** A way to score the terms for an item. Each preset names one. */
export interface Ranker {
  /** Whether its scores are probabilities. If not, they only put the terms in order. */
  calibrated: boolean;
  /** The factor on a term's mass in a list of similar terms. */
  termWeight(graph: ItemGraph, term: Node): number;
  scorerFor(ranking: Ranking): Scorer;
}

/** A ranker at work on one state of a graph. It hides an item's own caption from itself. */
export interface Scorer {
  /** Turns each term's frequency into its score, in place. A frequency of 0 stays. */
  score(frequencies: Float64Array, item: Node, given: string[]): void;
  /** Where it has a cheaper way to score single terms. */
  scoreEach?(item: Node, given: string[]): (id: number, frequency: number) => number;
  /** The captioned items near an item, with their weights. */
  neighbourhood(item: Node): Neighbourhood;
  /** The weighted items that explain an item's scores. */
  evidence(item: Node): Neighbourhood['links'];
}

export type Kernel = RidgeSettings & EmbeddingSettings;

export interface RankerSettings {
  /** The walk's probability of restarting. At 1 there is no walk, and items vote for their own terms alone. */
  restart: number;
  /** Whether the kernel and the features' weights are fitted to the collection. */
  tuned: boolean;
  /** What weighs an item's nearest captioned items: kernel ridge regression, or their cosines alone. */
  neighbourWeights: 'ridge' | 'cosine';
  /** The settings of the kernel that tuning may not change. */
  fixedKernel?: Partial<Kernel>;
  unusedFeatures?: FeatureName[];
  /** Whether items are compared without their meanings, even where they have them. */
  comparesLooksAlone?: boolean;
}

/** What tuning fits to a collection. The weights are those of the features in use, in the table's order. */
export interface Fit {
  kernel: Kernel;
  withoutKeywords: number[];
  withKeywords: number[];
  meaningSpace?: MeaningSpace;
  embeddings?: EmbeddingTable;
}

/** Everything that a ranking depends on, apart from the graph. */
export interface Method extends RankerSettings {
  ranker: Ranker;
  fit: Fit;
  spreads: Spreads;
  meanings?: Meanings;
  /** How readily people say a term, from 1 to 4. */
  commonnessOf(term: string): number;
  /** The starter words, which are read only once a picture has a meaning. */
  lexicon(): Lexicon;
}

/** Typical fits on Corel5k's training items and the demo's. */
const PRIOR_KERNELS = {
  embeddings: { sharpness: 1, ridge: 0.2, whitening: 0, smoothing: 0.5 },
  handMade: { sharpness: 2, ridge: 0.2, whitening: 1, smoothing: 0.5 },
};

/** Where tuning starts, and what it is drawn back to. It depends on where the vectors come from. */
export function priorFit(vectors: keyof typeof PRIOR_KERNELS, settings: RankerSettings): Fit {
  const features = featuresWithout(settings.unusedFeatures);
  return {
    kernel: { ...PRIOR_KERNELS[vectors], ...settings.fixedKernel },
    withoutKeywords: features.map(({ prior }) => prior[0]),
    withKeywords: features.map(({ prior }) => prior[1]),
  };
}
