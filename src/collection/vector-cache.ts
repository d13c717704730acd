import type { Description } from '../features/kinds';
import type { Store, Table } from '../store/index';
import { cacheKeyOf, type Layout } from './layout';

/** One kind of features in the cache: vectors by content, and content by path and stamp. */
export class VectorCache {
  private readonly contents: Table<[stamp: string, content: string]>;
  private readonly descriptions: Table<Description>;

  constructor(store: Store, layout: Layout) {
    const name = cacheKeyOf(layout);
    this.contents = store.cache.table(`${name} contents`);
    this.descriptions = store.cache.table(`${name} descriptions`);
  }

  contentOf(path: string, stamp: string): string | undefined {
    const known = this.contents.get(path);
    return known?.[0] === stamp ? known[1] : undefined;
  }

  get(content: string): Description | undefined {
    return this.descriptions.get(content);
  }

  async put(path: string, stamp: string, content: string, description?: Description): Promise<void> {
    await Promise.all([
      description && this.descriptions.put(content, description),
      this.contents.put(path, [stamp, content]),
    ]);
  }

  /** Drops a description that is this file's alone. */
  forget(path: string, content: string): void {
    void this.contents.remove(path);
    void this.descriptions.remove(content);
  }
}
