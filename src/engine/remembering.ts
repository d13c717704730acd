import { readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { cacheKeyOf, type Layout } from '../collection/layout';
import type { Remembering } from '../collection/remembered-scan';
import type { EngineOptions } from '../protocol/engine';
import { programPath } from './child';

/** A scan holds only for the very program that made it, so no change in how files are read can be overlooked. */
export const rememberingFor = ({ store, captionsOnly }: EngineOptions, layout: Layout): Remembering => ({
  store,
  reader: String(crc32(readFileSync(programPath('indexer')))),
  vectors: captionsOnly ? undefined : cacheKeyOf(layout),
});
