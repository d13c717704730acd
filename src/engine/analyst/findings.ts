import { cacheKeyOf, type FeatureConfig } from '../../collection/feature-config';
import type { Snapshot } from '../../collection/snapshot';
import type { EngineOptions } from '../../protocol/engine';
import { blobAt } from '../../store/blobs';
import type { Fit } from '../../suggest/ranking/method';

export interface Tuning {
  fit: Fit;
  /** Of the collection that it was fitted on. */
  signature: string;
  captions: number;
}

/** Grows when the same pictures and captions would give another snapshot or fit. */
const VERSION = 7;

/** Where the cache keeps the analyst's latest results for one collection of a folder. */
export function findingsFor(options: EngineOptions, layout: FeatureConfig, directory: string) {
  const key = [VERSION, cacheKeyOf(layout), layout.k, options.folder, directory];
  return {
    snapshot: blobAt<Snapshot>(options.store, ['snapshot', ...key]),
    tuning: blobAt<Tuning>(options.store, ['tuning', ...key, options.method]),
  };
}
