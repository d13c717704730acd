import fc from 'fast-check';
import { InferenceSession } from 'onnxruntime-node';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { decodablePicture } from '../../src/features/picture/index';
import { Safetensors } from '../../src/models/network/safetensors';
import { prepare } from '../../src/models/prepare';
import { smolvlm500m } from '../../src/models/smolvlm/index';
import { readTile } from '../../src/models/smolvlm/tile';
import { ChatTokenizer } from '../../src/models/smolvlm/tokenizer';
import { WritingModel } from '../../src/models/smolvlm/writing-model';
import { emptyCaches } from '../fixtures/hub';
import {
  TINY_DECODER,
  tinyChatTokenizer,
  tinySmolvlmFiles,
  tinySmolvlmTensors,
} from '../fixtures/tiny-smolvlm';
import { workspace } from '../fixtures/workspace';
import { plainPrediction } from './plain-llama';
import { range } from './plain-siglip';

const TENSORS = tinySmolvlmTensors();

const pictureOf = (key, shade = (at) => at * (key + 1)) => ({
  key: `${key}`,
  open: vi.fn(async () => ({
    size: { width: 512, height: 512 },
    pixels: async () => new Uint8Array(512 * 512 * 3).map((_, at) => shade(at)),
  })),
});
const gap = (first, second) => Math.max(...first.map((value, at) => Math.abs(value - second[at])));

async function build(precision = 'fp32', tensors = TENSORS) {
  emptyCaches();
  smolvlm500m.precision = precision;
  onTestFinished(() => void Object.assign(smolvlm500m, { precision: 'int8' }));
  const files = tinySmolvlmFiles(tensors);
  const { at } = workspace(files);
  const sources = Object.keys(files).map((path) => ({ name: path.split('/')[1], copies: [at(path)] }));
  const prepared = await prepare('smolvlm-500m', at('receipt.json'), sources);
  const run = vi.spyOn(InferenceSession.prototype, 'run');
  onTestFinished(() => run.mockRestore());
  /** How many tokens the decoder has read since this was last asked. */
  const tokensRead = () =>
    run.mock.calls.splice(0).reduce((sum, [{ tokens }]) => sum + (tokens?.dims[0] ?? 0), 0);
  const open = () => new WritingModel(prepared, 1);
  return {
    model: open(),
    open,
    run,
    tokensRead,
    tokenizer: new ChatTokenizer(prepared.files.vocabulary.path),
  };
}

describe('the writing model', () => {
  it.each([
    ['fp32', 0.05],
    ['int8', 0.3],
  ])('predicts as the published decoder does in %s', async (precision, most) => {
    const { model, tokenizer, run } = await build(precision);
    const [ours] = await model.next(pictureOf(1), 'Hi', [[5, 6]]);
    const { data } = (await run.mock.results[0].value).tokens;
    const { width } = TINY_DECODER;
    const { before, after } = tokenizer.prompt('Hi');
    const prompt = [
      ...before,
      ...range(64).map((row) => data.subarray(row * width, (row + 1) * width)),
      ...after,
    ];
    expect(gap(ours, plainPrediction(TENSORS, [...prompt, 5, 6]))).toBeLessThan(most);
    expect(gap(ours, (await model.next(pictureOf(1), 'Hi', [[6, 5]]))[0])).toBeGreaterThan(1);
    expect(gap(ours, (await model.next(pictureOf(2), 'Hi', [[5, 6]]))[0])).toBeGreaterThan(1);
  });

  it('gives each answer what it gets alone with no cache, whatever was asked before or beside it', async () => {
    const { model, open } = await build();
    const answers = fc.array(fc.array(fc.nat(2), { maxLength: 4 }), { minLength: 1, maxLength: 4 });
    const queries = fc.sample(fc.tuple(fc.nat(1), fc.constantFrom('Say', 'Say it'), answers), {
      seed: 1,
      numRuns: 12,
    });
    const together = await Promise.all(queries.map(([key, ...rest]) => model.next(pictureOf(key), ...rest)));
    for (const [index, [key, instruction, all]] of queries.entries()) {
      const [alone] = await open().next(pictureOf(key), instruction, all.slice(-1));
      expect(gap(together[index].at(-1), alone)).toBeLessThan(1e-3);
    }
  });

  it('reads no token twice, through beams, deletions and a visit to another picture', async () => {
    const { model, tokensRead } = await build();
    const picture = pictureOf(1);
    const cost = (answers, instruction = 'Say') => model.next(picture, instruction, answers).then(tokensRead);
    await cost([[1, 2]]);
    expect(
      await cost([
        [1, 2, 3],
        [1, 2, 4],
        [1, 2, 3],
      ]),
    ).toBe(2);
    expect(await cost([[1, 2]])).toBe(0);
    await model.next(pictureOf(2), 'Say', [[]]).then(tokensRead);
    expect(
      await cost([
        [1, 2, 4, 5],
        [1, 7],
      ]),
    ).toBe(2);
    expect(await cost([[]], 'Say it')).toBe(' it'.length + 1 + '\nAssistant:'.length);
    expect(picture.open).toHaveBeenCalledOnce();
  });

  it('answers the same after its cache has overflowed, and for a batch larger than its context', async () => {
    const { model, tokensRead } = await build();
    const long = range(4).map((first) => range(500).map((at) => (first + at) % 200));
    const [alone] = await model.next(pictureOf(1), 'Say', [long[3]]);
    await model.next(pictureOf(2), 'Say', long).then(tokensRead);
    const together = await model.next(pictureOf(1), 'Say', long);
    expect(tokensRead()).toBeGreaterThan(2000);
    expect(gap(together[3], alone)).toBeLessThan(1e-3);
  });

  it('lets a caller change what it was given', async () => {
    const { model } = await build();
    (await model.next(pictureOf(1), 'Say', [[]]))[0].fill(0);
    const [again] = await model.next(pictureOf(1), 'Say', [[]]);
    expect(again.reduce((sum, log) => sum + Math.exp(log), 0)).toBeCloseTo(1, 4);
  });

  it('refuses what is longer than its context or no token, and goes on after that, a bad picture or a cancellation', async () => {
    const { model, open, tokenizer } = await build();
    const { before, after } = tokenizer.prompt('Say');
    const longest = Array(1024 - before.length - 64 - after.length).fill(1);
    await expect(model.next(pictureOf(1), 'Say', [[...longest, 1]])).rejects.toThrow('1,024 tokens');
    await expect(model.next(pictureOf(1), 'x'.repeat(1e7), [[]])).rejects.toThrow('too long');
    await expect(model.next(pictureOf(1), 'Say', [[-1]])).rejects.toThrow('does not know');
    const broken = { key: '1', open: () => Promise.reject(new Error('Not a picture')) };
    await expect(model.next(broken, 'Say', [[]])).rejects.toThrow('Not a picture');
    const stop = new AbortController();
    const cancelling = pictureOf(1, (at) => (at === 0 ? stop.abort() : at));
    await expect(model.next(cancelling, 'Say', [longest], stop.signal)).rejects.toThrow('aborted');
    const [[ours], [fresh]] = await Promise.all(
      [model, open()].map((each) => each.next(pictureOf(1), 'Say', [longest])),
    );
    expect(gap(ours, fresh)).toBeLessThan(1e-3);
  });

  it('is unloaded when it is idle, and loaded again when it is needed', async () => {
    const { model, run } = await build();
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    await model.next(pictureOf(1), 'Say', [[]]);
    const releases = run.mock.contexts.map((session) => vi.spyOn(session, 'release'));
    vi.advanceTimersByTime(120_000);
    expect(releases.map(({ mock }) => mock.calls.length)).toEqual([1, 1]);
    expect(await model.next(pictureOf(1), 'Say', [[1]])).toHaveLength(1);
  });

  it('is not built from the weights of another model', async () => {
    await expect(build('int8', {})).rejects.toThrow('not a SmolVLM checkpoint');
  });
});

it('gives back any text from its tokens, and never makes a special token of it', () => {
  const file = tinyChatTokenizer();
  const tokenizer = new ChatTokenizer(
    workspace({ 'tokenizer.json': JSON.stringify(file) }).at('tokenizer.json'),
  );
  const specials = file.added_tokens.map(({ content }) => content);
  const piece = fc.oneof(
    fc.constantFrom(...specials, ' a', ' .', " n't"),
    fc.string({ unit: 'grapheme', maxLength: 2 }),
  );
  fc.assert(
    fc.property(fc.string({ unit: piece }), (text) => {
      const tokens = tokenizer.encode(text);
      expect(Math.max(...tokens)).toBeLessThan(file.added_tokens[0].id);
      expect(tokenizer.decode([...tokens, tokenizer.endToken])).toBe(text);
    }),
    { seed: 1 },
  );
});

it('reads weights that were saved in bfloat16', () => {
  const header = Buffer.from(JSON.stringify({ x: { dtype: 'BF16', shape: [2, 1], data_offsets: [0, 4] } }));
  const length = Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer);
  const file = new Safetensors(Buffer.concat([length, header, Buffer.from([0x80, 0x3f, 0x20, 0xc0])]));
  expect([...file.read('x', [2, 1]), ...file.read('x', [2, 1], 1, 1)]).toEqual([1, -2.5, -2.5]);
});

it("enlarges a small picture by Lanczos's kernel, and leaves shrinking to its decoder", async () => {
  const pixels = vi.fn(async ({ height }) =>
    Uint8Array.from(range(height).flatMap(() => [50, 50, 200, 200].flatMap((grey) => [grey, 0, 255]))),
  );
  const tile = await readTile({ size: { width: 4, height: 100 }, pixels }, 8);
  expect(pixels).toHaveBeenCalledWith({ width: 4, height: 8 });
  // Pillow gives this row.
  expect([...tile.subarray(-24)]).toEqual(
    [56, 42, 35, 82, 168, 215, 208, 194].flatMap((grey) => [grey, 0, 255]),
  );
});

it('draws a small SVG sharply at the size of the tile', async () => {
  const svg =
    '<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2"><path d="M0 0h2v2H0z" fill="#fff"/><path d="M0 0h1v2H0z"/></svg>';
  const tile = await readTile(await decodablePicture(Buffer.from(svg)), 64);
  expect(new Set(tile)).toEqual(new Set([0, 255]));
});
