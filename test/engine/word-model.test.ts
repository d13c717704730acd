/** Getting the word model when the network, the disk or the memory lets us down. */
import { readdirSync, statfsSync } from 'node:fs';
import { freemem, totalmem } from 'node:os';
import { basename } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { fetchModel, findModel } from '../../src/engine/model';
import { MODELS } from '../../src/models/registry';
import { emptyCaches, mockHub } from '../fixtures/hub';
import { published, WEIGHTS } from '../fixtures/tiny-release';
import { tinySiglipFiles } from '../fixtures/tiny-siglip';
import { workspace } from '../fixtures/workspace';

vi.mock('node:os', async (original) => {
  const os = await original();
  return { ...os, freemem: vi.fn(os.freemem), totalmem: vi.fn(os.totalmem) };
});
vi.mock('node:fs', async (original) => {
  const fs = await original();
  return { ...fs, statfsSync: vi.fn(fs.statfsSync) };
});
afterEach(() => void vi.resetAllMocks());

const ID = 'siglip2-base';
const FILES = Object.fromEntries(
  Object.entries(tinySiglipFiles()).map(([path, bytes]) => [basename(path), bytes]),
);
MODELS[ID] = { ...MODELS[ID], files: Object.entries(FILES).map(([name, bytes]) => published(name, bytes)) };
const whole = ({ url }, response) => response.end(FILES[basename(url)]);
const unavailable = (pattern) => ({ state: 'unavailable', message: expect.stringMatching(pattern) });

test('with too little memory nothing is downloaded, and the picture model still serves', async () => {
  const hub = await mockHub(whole);
  for (const measure of [freemem, totalmem]) measure.mockReturnValue(600e6);
  expect(await fetchModel(ID)).toEqual(unavailable(/needs 1,000 MB of memory, and 600 MB is free/));
  expect(hub.requests).toEqual([]);
  const modelFolder = workspace({ 'model.safetensors': WEIGHTS }).folder;
  expect(await findModel('dinov2-small', { modelFolder })).toMatchObject({ state: 'ready' });
});

test('on a disk that would fill up nothing is downloaded or built, until there is room', async () => {
  const hub = await mockHub(whole);
  statfsSync.mockReturnValue({ bsize: 1000, blocks: 1e9, bavail: 200_000 });
  const modelFolder = workspace(tinySiglipFiles()).folder;
  for (const options of [{}, { modelFolder }])
    expect(await fetchModel(ID, options)).toEqual(unavailable(/200 MB is free.*CAPTIONWALK_MODELS/));
  expect([hub.requests, readdirSync(hub.models)]).toEqual([[], []]);
  statfsSync.mockReset();
  expect(await fetchModel(ID)).toMatchObject({ state: 'ready' });
});

test('a download that breaks at the tokenizer keeps the weights for the next try', async () => {
  let isBroken = true;
  const hub = await mockHub((request, response) =>
    isBroken && request.url.endsWith('.json') ? response.destroy() : whole(request, response),
  );
  expect(await fetchModel(ID)).toEqual(unavailable(/word model could not be downloaded.*try again/));
  expect(await findModel(ID)).toEqual({ state: 'absent' });
  isBroken = false;
  expect(await fetchModel(ID)).toMatchObject({ state: 'ready' });
  expect(hub.requests.filter(({ url }) => url.endsWith('.safetensors'))).toHaveLength(1);
});

test.each(Object.keys(FILES))(
  'a model folder whose %s is cut short is refused by that name',
  async (name) => {
    emptyCaches();
    const path = `siglip2-base-patch16-224/${name}`;
    const { folder } = workspace({
      ...tinySiglipFiles(),
      [path]: FILES[name].subarray(0, FILES[name].length / 2),
    });
    expect(await findModel(ID, { modelFolder: folder })).toEqual(unavailable(`${name} .*cut short`));
  },
);
