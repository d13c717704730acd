import type { Features, FeatureVectors } from '../features/kinds';
import { mediumOf } from '../protocol/file-kinds';
import type { Medium } from '../protocol/media';
import type { Store, StoreTable } from '../store/index';
import { cacheKeysOf, type FeatureConfig } from './feature-config';

/**
 * An imported vector has length 1, and is kept as whole multiples of `STEP`. That is about as exact as the
 * float16 that it mostly was, and in floats one of 512 dimensions would take a whole page of the database.
 */
type Packed = [sense: keyof FeatureVectors, steps: Int16Array];
const STEP = 1 / 32_767;

function pack(description: Features): Packed {
  const [[sense, vector]] = Object.entries(description) as [keyof FeatureVectors, Float32Array][];
  const steps = new Int16Array(vector.length);
  for (let i = 0; i < steps.length; i++) steps[i] = Math.round(vector[i] / STEP);
  return [sense, steps];
}

function unpack([sense, steps]: Packed): Features {
  const vector = new Float32Array(steps.length);
  for (let i = 0; i < steps.length; i++) vector[i] = steps[i] * STEP;
  return { [sense]: vector };
}

interface VectorTables {
  contents: StoreTable<[stamp: string, content: string]>;
  descriptions: StoreTable<Features | Packed>;
}

/** One kind of features in the cache: for each medium, vectors by content, and content by path and stamp. */
export class VectorCache {
  private readonly tables = {} as Record<Medium, VectorTables>;

  constructor(
    { cache }: Store,
    private readonly config: FeatureConfig,
  ) {
    for (const [medium, key] of Object.entries(cacheKeysOf(config))) {
      const [contents, descriptions] = [`${key} contents`, `${key} descriptions`];
      this.tables[medium as Medium] = {
        contents: cache.table(contents),
        descriptions: cache.table(descriptions),
      };
    }
  }

  contentOf(path: string, stamp: string): string | undefined {
    const known = this.tables[mediumOf(path)].contents.get(path);
    return known?.[0] === stamp ? known[1] : undefined;
  }

  /** The stamp that a file had with this content, unless it has been indexed with another since. */
  stampOf(path: string, content: string): string | undefined {
    const known = this.tables[mediumOf(path)].contents.get(path);
    return known?.[1] === content ? known[0] : undefined;
  }

  /** The medium is hashed into the content, so no other medium's table can have it. */
  get(content: string): Features | undefined {
    for (const { descriptions } of Object.values(this.tables)) {
      const stored = descriptions.get(content);
      if (stored) return Array.isArray(stored) ? unpack(stored) : stored;
    }
    return undefined;
  }

  async put(path: string, stamp: string, content: string, description?: Features): Promise<void> {
    const { contents, descriptions } = this.tables[mediumOf(path)];
    await Promise.all([
      description && descriptions.put(content, this.config.imported ? pack(description) : description),
      contents.put(path, [stamp, content]),
    ]);
  }

  /** Drops a description that is this file's alone. */
  forget(path: string, content: string): void {
    const { contents, descriptions } = this.tables[mediumOf(path)];
    void contents.remove(path);
    void descriptions.remove(content);
  }
}
