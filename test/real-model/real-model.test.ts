/** Downloads the real weights into an empty cache, with the user's own hub and proxy variables. */
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test, vi } from 'vitest';
import { layOutExtension, packExtension } from '../../scripts/package.vsix';
import { sandbox } from '../cli/run-cli';
import { FAMILIES, makeCollection } from '../fixtures/pictures';

const { root, json } = sandbox();
const models = join(root, 'models');

beforeAll(async () => {
  vi.stubEnv('CAPTIONWALK_MODELS', models);
  vi.stubEnv('HF_HUB_CACHE', join(root, 'hub'));
  await makeCollection(join(root, 'photos'));
});

async function expectRightSuggestions(cli) {
  const { rows, stderr } = await cli(['index', 'photos']);
  expect({ rows, stderr }).toMatchObject({ rows: [{ features: 'model', problems: [] }], stderr: '' });
  const suggested = await cli(['suggest', 'photos', '--top', '3']);
  expect(suggested.rows).toHaveLength(9);
  for (const { file, keywords } of suggested.rows) {
    const family = FAMILIES.find(({ name }) => file.startsWith(name));
    expect(keywords.map(({ term }) => term).sort()).toEqual(family.keywords.toSorted());
  }
}

test('the command line downloads the model, says so, and indexes with it', async () => {
  const { rows, stderr } = await json(['index', 'photos']);
  expect(stderr).toMatch(/^Downloading the picture model.*88 MB.*\n$/);
  expect(rows).toMatchObject([{ items: 33, features: 'model' }]);
});

test("it then suggests each family's keywords, with no download", async () => {
  vi.stubEnv('HF_HUB_OFFLINE', '1');
  await expectRightSuggestions(json);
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
});
