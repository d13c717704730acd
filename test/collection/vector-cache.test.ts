import { expect, onTestFinished, test } from 'vitest';
import { VectorCache } from '../../src/collection/vector-cache';
import { openStore } from '../../src/store/index';
import { workspace } from '../fixtures/workspace';

const FILES = ['a.png', 'b.mp4', 'c.wav', 'd.md'];
const withModel = (cacheKey) => ({ features: 'model', k: 10, model: { cacheKey } });

test('another picture model leaves sounds and documents in the cache, and serves no picture or clip of the old', async () => {
  const store = openStore(workspace().at('store'));
  onTestFinished(() => store.close());
  const first = new VectorCache(store, withModel('first'));
  for (const file of FILES) await first.put(file, 'stamp', `content of ${file}`, { seconds: 1 });
  const cachedFor = (config) => {
    const cache = new VectorCache(store, config);
    const described = FILES.filter((file) => cache.get(`content of ${file}`));
    expect(FILES.filter((file) => cache.contentOf(file, 'stamp'))).toEqual(described);
    return described;
  };
  expect(cachedFor(withModel('first'))).toEqual(FILES);
  expect(cachedFor(withModel('second'))).toEqual(['c.wav', 'd.md']);
  expect(cachedFor({ features: 'offline', k: 10 })).toEqual(['c.wav', 'd.md']);
});
