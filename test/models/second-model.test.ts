/** With one entry, a model is downloaded, found in a folder, prepared in a child process and served. */
import { mkdtempSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { build } from 'esbuild';
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { describeDownload, fetchModel, findModel } from '../../src/engine/model';
import { ModelError } from '../../src/features/kinds';
import { InferenceService, loadRuntime } from '../../src/models/inference';
import { MODELS } from '../../src/models/registry';
import { emptyCaches, mockHub } from '../fixtures/hub';
import { WEIGHTS } from '../fixtures/tiny-release';
import { workspace } from '../fixtures/workspace';
import { FILES } from './word-model';

const directory = mkdtempSync(join(tmpdir(), 'captionwalk-'));
const program = join(directory, 'model.js');
vi.mock('../../src/engine/process/programs', () => ({ programPath: () => program }));

let model;
beforeAll(async () => {
  symlinkSync(resolve('node_modules'), join(directory, 'node_modules'), 'junction');
  await build({
    stdin: {
      contents: "import './test/models/word-model'; import './src/engine/model-process';",
      resolveDir: '.',
    },
    bundle: true,
    platform: 'node',
    external: ['onnxruntime-node'],
    supported: { 'dynamic-import': false },
    outfile: program,
  });
  MODELS.words.folders.push('.');
  for (const [name, bytes] of Object.entries(FILES)) writeFileSync(join(directory, name), bytes);
  ({ model } = await findModel('words', { modelFolder: directory }));
  MODELS.words.folders.pop();
});
afterAll(() => rmSync(directory, { recursive: true }));
afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

describe('a second entry in the registry', () => {
  it('is downloaded whole, apart from the picture model, and runs', async () => {
    const hub = await mockHub(({ url }, response) => response.end(FILES[basename(url)]));
    const progress = vi.fn();
    const fetched = await fetchModel('words', { progress });
    const bytes = Buffer.concat(Object.values(FILES)).length;
    expect(progress).toHaveBeenLastCalledWith(bytes, bytes);
    expect(hub.requests).toHaveLength(2);
    expect(describeDownload('words').title).toBe('word model');
    expect(fetched.model.cacheKey).toBe(model.cacheKey);
    expect(await new InferenceService().infer(fetched.model, 'red sun')).toHaveLength(32);
    expect(await findModel('dinov2-small')).toEqual({ state: 'absent' });
  });

  it('shares a model folder with the picture model, whose files and cache key it leaves alone', async () => {
    const { folder: modelFolder, write } = workspace({ 'model.safetensors': WEIGHTS });
    emptyCaches();
    const pictures = await findModel('dinov2-small', { modelFolder });
    const { mtimeMs } = statSync(pictures.model.files.encoder.path);
    expect(await findModel('words', { modelFolder })).toEqual({ state: 'absent' });
    write('words/vocabulary.json', '[]');
    expect((await findModel('words', { modelFolder })).message).toContain(join(modelFolder, 'words'));
    for (const [name, bytes] of Object.entries(FILES)) write(`words/${name}`, bytes);
    expect(await findModel('words', { modelFolder })).toMatchObject({ model: { cacheKey: model.cacheKey } });
    expect(await findModel('dinov2-small', { modelFolder })).toEqual(pictures);
    expect(statSync(pictures.model.files.encoder.path).mtimeMs).toBe(mtimeMs);
  });
});

describe('the inference service', () => {
  const service = new InferenceService();
  const infer = (text, options) => service.infer(model, text, options);
  /** The id of the first word of each input, batch by batch. */
  function watchBatches() {
    const run = vi.spyOn(MODELS.words, 'run');
    return () => run.mock.calls.map(([batch]) => batch.map(([id]) => id));
  }

  it('batches inputs, each of which gets the output that it gets alone', async () => {
    const texts = ['red sun', 'green sea', 'sun', 'sea red'];
    const batches = watchBatches();
    const together = await Promise.all(texts.map((text) => infer(text)));
    expect(batches()).toEqual([[1, 2, 3], [4]]);
    for (const [index, text] of texts.entries())
      expect(await infer(text)).toEqual(together[index].map((value) => expect.closeTo(value, 4)));
    expect(await infer('red sea')).not.toEqual(together[0].map((value) => expect.closeTo(value, 2)));
  });

  it('puts an urgent input first', async () => {
    const batches = watchBatches();
    await Promise.all([infer('red'), infer('green'), infer('sun'), infer('sea', { urgent: true })]);
    expect(batches()).toEqual([[4, 1, 2], [3]]);
  });

  it('never runs an input that was cancelled while it waited', async () => {
    const batches = watchBatches();
    const stale = new AbortController();
    const results = Promise.allSettled([infer('red', { signal: stale.signal }), infer('sea')]);
    await new Promise(setImmediate);
    stale.abort();
    expect(await results).toMatchObject([{ reason: { name: 'AbortError' } }, { status: 'fulfilled' }]);
    expect(batches()).toEqual([[4]]);
  });

  it('lets an input that fails cost only itself, and keeps the model', async () => {
    const [before, failed, after] = await Promise.allSettled([infer('red'), infer('moon'), infer('sea')]);
    expect([before.status, after.status]).toEqual(['fulfilled', 'fulfilled']);
    expect(failed.reason.message).toContain('The model failed');
    expect(failed.reason).not.toBeInstanceOf(ModelError);
  });

  it('blames the model for a failure if its file is damaged', async () => {
    const path = join(directory, 'damaged.onnx');
    writeFileSync(path, readFileSync(model.files.text.path));
    const damaged = { ...model, files: { ...model.files, text: { path, sha256: 'of other bytes' } } };
    await expect(service.infer(damaged, 'moon')).rejects.toThrow(ModelError);
  });

  it('unloads an idle model, and loads it again when it is needed', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const create = vi.spyOn((await loadRuntime()).InferenceSession, 'create');
    const own = new InferenceService();
    const first = await own.infer(model, 'red');
    const release = vi.spyOn(await create.mock.results[0].value, 'release');
    for (const _ of [1, 2]) {
      vi.advanceTimersByTime(15_000);
      await own.infer(model, 'red');
    }
    expect(release).not.toHaveBeenCalled();
    vi.advanceTimersByTime(60_000);
    expect(release).toHaveBeenCalledOnce();
    expect(await own.infer(model, 'red')).toEqual(first);
    expect(create).toHaveBeenCalledTimes(2);
  });
});
