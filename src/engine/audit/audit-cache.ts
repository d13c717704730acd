import { readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { cacheKeyOf } from '../../collection/feature-config';
import { type Blob, blobAt } from '../../store/blobs';
import type { CollectionInput } from '../analyst/rebuild';
import { programPath } from '../process/programs';

export const AUDIT_CACHES = ['keywords', 'copies'] as const;

/**
 * Where an audit of a collection keeps something for the next. It holds only on the same `basis`, and for the very
 * program that made it, so that no change of method or wording can be overlooked.
 */
export function auditCacheOf<Value>(
  { options, config, directory }: Omit<CollectionInput, 'entries'>,
  name: (typeof AUDIT_CACHES)[number],
  basis: unknown = null,
): Blob<Value> {
  const key = ['audit', name, cacheKeyOf(config), config.k, options.folder, directory];
  const blob = blobAt<{ stamp: number; value: Value }>(options.store, key);
  const stamp = crc32(JSON.stringify(basis), crc32(readFileSync(programPath('analyst'))));
  return {
    get() {
      const stored = blob.get();
      return stored?.stamp === stamp ? stored.value : undefined;
    },
    put: (value) => blob.put({ stamp, value }),
  };
}
