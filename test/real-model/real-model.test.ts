/** Downloads DINOv2's real weights into an empty cache, with the user's own hub and proxy variables. */
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test, vi } from 'vitest';
import { readDemo } from '../../scripts/demo-data';
import { layOut } from '../../scripts/demo-layout';
import { layOutExtension, packExtension } from '../../scripts/package.vsix';
import { sandbox } from '../cli/run-cli';
import { FAMILIES, makeCollection } from '../fixtures/pictures';
import { tinyWeights } from '../fixtures/tiny-model';
import { tinySiglipFiles } from '../fixtures/tiny-siglip';
import { workspace } from '../fixtures/workspace';

const { root, json } = sandbox();
const QUICK = ['--preset', 'quick'];
const models = join(root, 'models');

beforeAll(async () => {
  vi.stubEnv('CAPTIONWALK_MODELS', models);
  vi.stubEnv('HF_HUB_CACHE', join(root, 'hub'));
  await makeCollection(join(root, 'photos'));
});

async function expectRightSuggestions(cli) {
  const { rows, stderr } = await cli(['index', 'photos', ...QUICK]);
  expect({ rows, stderr }).toMatchObject({ rows: [{ features: 'model', problems: [] }], stderr: '' });
  const suggested = await cli(['suggest', 'photos', '--top', '3', ...QUICK]);
  expect(suggested.rows).toHaveLength(9);
  for (const { file, keywords } of suggested.rows) {
    const family = FAMILIES.find(({ name }) => file.startsWith(name));
    expect(keywords.map(({ term }) => term).sort()).toEqual(family.keywords.toSorted());
  }
}

test('the command line downloads the model, says so, and indexes with it', async () => {
  const { rows, stderr } = await json(['index', 'photos', ...QUICK]);
  expect(stderr).toMatch(/^Downloading the picture model.*88 MB.*\n$/);
  expect(rows).toMatchObject([{ items: 33, features: 'model' }]);
});

test("it then suggests each family's keywords, with no download", async () => {
  vi.stubEnv('HF_HUB_OFFLINE', '1');
  await expectRightSuggestions(json);
});

/** Measured: 0.232 with the model, and 0.192 with the offline features. */
const ACCURACY_FLOOR = 0.215;

test('on the demo, the model reaches an accuracy that the offline features do not', async () => {
  // Three subfolders keep the test short. Only a fifth is captioned, which leaves 399 pictures to score, and the
  // names are hidden because they would give keywords away.
  const pictures = readDemo()
    .filter(({ file }) => /^(animals|food|travel)/.test(file))
    .map((picture, index) => ({
      ...picture,
      file: `${index}.webp`,
      split: picture.split === 'test' ? 'train' : 'test',
    }));
  layOut(join(root, 'demo'), pictures);
  const held = pictures.filter(({ split }) => split === 'test');
  /** The share of a picture's n keywords that are among its first n suggestions, on average. */
  async function accuracy(preset) {
    const { rows } = await json(['suggest', 'demo', '--top', '30', '--preset', preset]);
    const shares = held.map(({ file, keywords }) => {
      const truth = new Set(keywords.map((keyword) => keyword.toLowerCase()));
      const first = rows.find((row) => row.file === file).keywords.slice(0, truth.size);
      return first.filter(({ term }) => truth.has(term.toLowerCase())).length / truth.size;
    });
    const score = shares.reduce((sum, share) => sum + share) / shares.length;
    console.log(`Accuracy on the demo with the ${preset} preset: ${score.toFixed(3)}`);
    return score;
  }
  const [model, offline] = await Promise.all([accuracy('quick'), accuracy('offline')]);
  expect(model).toBeGreaterThan(ACCURACY_FLOOR);
  expect(offline).toBeLessThan(ACCURACY_FLOOR);
});

test("the unpacked VSIX's own programs and packages prepare the model, and suggest the same", async () => {
  const [laidOut, vsix] = [join(root, 'laid-out'), join(root, 'captionwalk.vsix')];
  mkdirSync(laidOut);
  layOutExtension(laidOut);
  await packExtension(laidOut, vsix);
  execFileSync('unzip', ['-q', vsix, '-d', root]);
  // The VSIX has no command line. From here, ours finds only what the VSIX holds.
  const cli = join(root, 'extension/dist/cli.js');
  cpSync('dist/cli.js', cli);
  for (const name of readdirSync(models)) if (!name.endsWith('.safetensors')) rmSync(join(models, name));
  rmSync(join(root, 'store'), { recursive: true });
  await expectRightSuggestions((args) => json(args, '', cli));

  // The tiny word model is enough to show that the tokenizer's library is there too.
  const { folder } = workspace({ 'model.safetensors': tinyWeights(), ...tinySiglipFiles() });
  expect(await json(['index', 'photos', '--model', folder], '', cli)).toMatchObject({ stderr: '' });
  expect(readdirSync(models).filter((name) => name.startsWith('siglip2-base'))).toHaveLength(4);
});
