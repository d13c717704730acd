import { createRequire } from 'node:module';
import { expect, it } from 'vitest';
import { indexedCollection, workspace } from '../fixtures/workspace';

const isPaperLoaded = () =>
  Object.keys(createRequire(__filename).cache).some((path) => path.includes('paper-methods'));

it("loads the papers' methods under the paper preset alone", async () => {
  for (const preset of ['offline', 'paper']) {
    const { engine } = await indexedCollection({ preset });
    expect(await engine.suggest('sea-10.png', { top: 3 })).toHaveLength(3);
    expect(await engine.search({ like: ['sea-1.png'] }, { top: 3 })).toHaveLength(3);
    expect(isPaperLoaded()).toBe(preset === 'paper');
  }
});

it('names the presets that there are, when given another', async () => {
  const open = async () => workspace().open({ preset: 'fast' }).settled();
  await expect(open()).rejects.toThrow(
    'There is no preset "fast". Choose from default, quick, offline, paper.',
  );
});
