import { cacheKeyOf } from '../../collection/feature-config';
import type { Snapshot } from '../../collection/snapshot';
import { blobAt } from '../../store/blobs';
import { FEATURE_NAMES } from '../../suggest/ranking/features';
import type { Fit } from '../../suggest/ranking/method';
import { presetOf } from '../presets';
import type { CollectionInput } from './rebuild';

export interface Tuning {
  fit: Fit;
  /** Of the collection that it was fitted on. */
  signature: string;
  captions: number;
  /** The cache key of the meanings that it was fitted with, if they were all in. */
  meanings?: string;
}

/** Grows when the same pictures and captions would give another snapshot or fit. */
const VERSION = 8;

/** Where the cache keeps the analyst's latest results for one collection of a folder. */
export function analysisCacheOf({ options, config, directory }: Omit<CollectionInput, 'entries'>) {
  const key = [VERSION, cacheKeyOf(config), config.k, options.folder, directory];
  return {
    snapshot: blobAt<Snapshot>(options.store, ['snapshot', ...key]),
    // A fit's weights are listed in the order of the ranker's features, so it holds only for the same features.
    tuning: blobAt<Tuning>(options.store, [
      'tuning',
      ...key,
      FEATURE_NAMES,
      presetOf(options).rankerSettings,
      presetOf(options).meaningModel,
    ]),
  };
}
