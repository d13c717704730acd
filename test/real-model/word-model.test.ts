/** Uses the user's own cache of models, so that SigLIP 2's 1.5 GB are downloaded only once. */
import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { readDemo } from '../../scripts/demo-data';
import { fetchModel } from '../../src/engine/model';
import { decodePixels } from '../../src/features/decode/index';
import { dot } from '../../src/math/index';
import { InferenceService } from '../../src/models/inference';

const NAMES = {
  English: ['dog', 'pizza', 'bicycle', 'snowman'],
  German: ['Hund', 'Pizza', 'Fahrrad', 'Schneemann'],
};

const inference = new InferenceService();
let embed;
beforeAll(async () => {
  const found = await fetchModel('siglip2-base');
  expect(found).toMatchObject({ state: 'ready' });
  embed = (input) => inference.infer(found.model, input);
});

test.each(Object.keys(NAMES))('each picture is nearest to its own name in %s', async (language) => {
  const names = await Promise.all(NAMES[language].map(embed));
  const demo = readDemo();
  for (const [index, name] of NAMES.English.entries()) {
    const { path } = demo.find(({ file }) => file.endsWith(`/${name}.webp`));
    const picture = await embed({ pixels: (size) => decodePixels(readFileSync(path), size) });
    const cosines = names.map((each) => dot(each, picture));
    expect(cosines.indexOf(Math.max(...cosines))).toBe(index);
  }
});
