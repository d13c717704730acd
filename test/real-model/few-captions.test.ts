/** Uses the user's own cache of models, so that SigLIP 2's 1.5 GB are downloaded only once. */
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readDemo } from '../../scripts/demo-data';
import { layOut } from '../../scripts/demo-layout';
import { spread } from '../../src/math/index';
import { accuracy } from '../../src/suggest/tuning/metrics';
import { sandbox } from '../cli/run-cli';

const { root, json } = sandbox();

/** Measured: 0.309 with meanings, and 0.115 without. */
const ACCURACY_FLOOR = 0.27;

test('with ten captions, meanings reach an accuracy that the small model alone does not', async () => {
  // The names are hidden because they would give keywords away.
  const pictures = spread(
    readDemo().filter(({ file }) => /^(animals|food|travel)/.test(file)),
    80,
  ).map((picture, index) => ({ ...picture, file: `${index}.webp`, split: index % 8 ? 'test' : 'train' }));
  layOut(join(root, 'demo'), pictures);
  async function accuracyWith(preset) {
    const { rows } = await json(['suggest', 'demo', '--top', '30', '--preset', preset]);
    const score = accuracy(
      rows.map(({ file, keywords }) => ({
        truth: pictures.find((picture) => picture.file === file).keywords.map((word) => word.toLowerCase()),
        ranked: keywords.map(({ term }) => term.toLowerCase()),
      })),
    );
    console.log(`Accuracy from ten captions with the ${preset} preset: ${score.toFixed(3)}`);
    return score;
  }
  const [withMeanings, without] = [await accuracyWith('default'), await accuracyWith('quick')];
  expect(withMeanings).toBeGreaterThan(ACCURACY_FLOOR);
  expect(without).toBeLessThan(ACCURACY_FLOOR);
});
