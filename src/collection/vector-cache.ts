import type { Features, FeatureVectors } from '../features/kinds';
import type { Store, StoreTable } from '../store/index';
import { cacheKeyOf, type FeatureConfig } from './feature-config';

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

/** One kind of features in the cache: vectors by content, and content by path and stamp. */
export class VectorCache {
  private readonly contents: StoreTable<[stamp: string, content: string]>;
  private readonly descriptions: StoreTable<Features | Packed>;

  constructor(
    store: Store,
    private readonly layout: FeatureConfig,
  ) {
    const name = cacheKeyOf(layout);
    this.contents = store.cache.table(`${name} contents`);
    this.descriptions = store.cache.table(`${name} descriptions`);
  }

  contentOf(path: string, stamp: string): string | undefined {
    const known = this.contents.get(path);
    return known?.[0] === stamp ? known[1] : undefined;
  }

  get(content: string): Features | undefined {
    const stored = this.descriptions.get(content);
    return Array.isArray(stored) ? unpack(stored) : stored;
  }

  async put(path: string, stamp: string, content: string, description?: Features): Promise<void> {
    await Promise.all([
      description && this.descriptions.put(content, this.layout.imported ? pack(description) : description),
      this.contents.put(path, [stamp, content]),
    ]);
  }

  /** Drops a description that is this file's alone. */
  forget(path: string, content: string): void {
    void this.contents.remove(path);
    void this.descriptions.remove(content);
  }
}
