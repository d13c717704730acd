import { expect, it } from 'vitest';
import { drawPicture } from '../../fixtures/pictures';
import { workspace } from '../../fixtures/workspace';

const picture = await drawPicture('sun', 1);
const ROW =
  '{"image_path": "d/1.png", "control_path_0": "d/1.jpg", "control_path_1": "d/2.png", "caption": "fox"}\n';
const FILES = { 'd/1.png': picture, 'd/1.jpg': picture, 'd/2.png': picture };

it("a table's control pictures get no rows, and are items only with a caption of their own", async () => {
  const space = workspace({ ...FILES, 'set.jsonl': ROW });
  const engine = space.open({ captionsOnly: true });
  await engine.edit({ edits: [{ files: await engine.select({}), add: ['snow'] }] });
  expect(space.read('set.jsonl')).toBe(ROW.replace('fox', 'fox, snow'));
  space.write('d/2.txt', 'sketch');
  await engine.refresh(['d/2.txt']);
  expect(await engine.select({})).toEqual(['d/1.png', 'd/2.png']);
  space.remove('set.jsonl');
  await engine.refresh(['set.jsonl']);
  expect(await engine.select({})).toEqual(['d/1.jpg', 'd/1.png', 'd/2.png']);
});

it('a table that comes and goes between openings changes the remembered items', async () => {
  const space = workspace(FILES);
  // Files that are this fresh are not remembered.
  await new Promise((done) => setTimeout(done, 150));
  const items = async () => {
    const engine = space.open({ captionsOnly: true });
    await engine.settled();
    return engine.select({}).finally(engine.close);
  };
  expect(await items()).toHaveLength(3);
  space.write('set.jsonl', ROW);
  expect([await items(), await items()]).toEqual([['d/1.png'], ['d/1.png']]);
  space.remove('set.jsonl');
  expect(await items()).toHaveLength(3);
});
