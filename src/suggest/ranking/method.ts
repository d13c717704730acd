import type { RidgeSettings } from '../../math/index';
import type { Spreads, ViewSettings } from './views';

export type Kernel = RidgeSettings & ViewSettings;

/** What tuning fits to a collection. */
export interface Fit {
  kernel: Kernel;
  /** The weights of the clues in `clues.ts`, for an item with no keywords yet and for one with some. */
  bare: number[];
  begun: number[];
}

export type Idea =
  'learned links' | 'whitening' | 'smoothing' | 'tuning' | 'frequency' | 'typed keywords' | 'names';

export interface Method {
  /** Whether to take the paper's walk as it stands, with nothing learned. */
  published: boolean;
  restart: number;
  fit: Fit;
  spreads: Spreads;
  /** Left out, for an ablation. */
  without: readonly Idea[];
}

/** Where tuning starts, and what it is drawn back to: typical fits on Corel5k's training items and the demo's. */
export function startingFit(learnedFeatures: boolean): Fit {
  const names = [0.3, 0.3, 2];
  const text = [0.7, 1];
  // Set by hand, from a trial on the demo's training items in English and German.
  const translations = [1.5, 2.5, 2];
  return {
    kernel: {
      sharpness: learnedFeatures ? 1 : 2,
      ridge: 0.2,
      whitening: learnedFeatures ? 0 : 1,
      smoothing: 0.5,
    },
    bare: [0.1, 1.8, 1.7, 0.3, 0.2, ...names, ...text, 0, 0, 0, ...translations],
    begun: [-0.3, 1.8, 0.8, 0.3, 0.1, ...names, ...text, 0.6, 0.1, 0.6, ...translations],
  };
}
