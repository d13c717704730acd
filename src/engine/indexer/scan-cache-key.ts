import { readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { cacheKeyOf, type FeatureConfig } from '../../collection/feature-config';
import type { EngineOptions } from '../../protocol/engine';
import type { ScanCacheKey } from '../../scan/scan-cache';
import { programPath } from '../process/programs';

/** A scan holds only for the very program that made it, so no change in how files are read can be overlooked. */
export const scanCacheKeyOf = (
  { store, captionsOnly }: EngineOptions,
  config: FeatureConfig,
): ScanCacheKey => ({
  store,
  reader: String(crc32(readFileSync(programPath('indexer')))),
  vectors: captionsOnly ? undefined : cacheKeyOf(config),
});
