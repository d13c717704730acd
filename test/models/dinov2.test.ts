import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import sharp from 'sharp';
import { afterAll, describe, expect, it } from 'vitest';
import { ModelError } from '../../src/features/kinds';
import { describePicture } from '../../src/features/picture/index';
import { buildDinov2 } from '../../src/models/dinov2/graph';
import { gridFor, PATCHES, tensorsOf } from '../../src/models/dinov2/grid';
import { InferenceService, loadRuntime } from '../../src/models/inference';
import { OnnxGraph } from '../../src/models/network/onnx-graph';
import { meadow, png } from '../features/pictures';
import { drawPicture, FAMILIES } from '../fixtures/pictures';
import { tinyTensors, tinyWeights } from '../fixtures/tiny-model';
import { plainTokens } from './plain-dinov2';

const directory = mkdtempSync(join(tmpdir(), 'captionwalk-'));
afterAll(() => rmSync(directory, { recursive: true }));
function save(name, bytes) {
  writeFileSync(join(directory, name), bytes);
  return join(directory, name);
}
const weights = tinyWeights();
function buildModel(bytes, precision = 'int8') {
  const graph = new OnnxGraph(precision);
  return graph.encode({ tokens: buildDinov2(graph, bytes) });
}
const inference = new InferenceService();
const embedWith = (path) => (picture) =>
  inference.infer({ id: 'dinov2-small', cacheKey: path, files: { encoder: { path } } }, picture);
const embed = embedWith(save('int8.onnx', buildModel(weights)));
const see = async (bytes) => describePicture(await bytes, { embed });
const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
const rowsOf = (flat, width) =>
  Array.from({ length: flat.length / width }, (_, row) => [...flat.subarray(row * width, (row + 1) * width)]);

describe('building the model', () => {
  it.each([
    ['fp32', 0.001],
    ['int8', 0.15],
  ])('in %s gives the tokens of the published architecture', async (precision, tolerance) => {
    const grid = { columns: 3, rows: 2 };
    const pixels = await sharp(await png(meadow, 42, 28))
      .removeAlpha()
      .raw()
      .toBuffer();
    const { InferenceSession, Tensor } = await loadRuntime();
    const session = await InferenceSession.create(buildModel(weights, precision));
    const feeds = Object.entries(tensorsOf({ pixels, grid })).map(([name, { data, dims }]) => [
      name,
      new Tensor(data, dims),
    ]);
    const tokens = (await session.run(Object.fromEntries(feeds))).tokens.data;
    const expected = plainTokens(tinyTensors(), pixels, grid).flat();
    expect(tokens).toHaveLength(expected.length);
    expect(Math.max(...expected.map((value, at) => Math.abs(value - tokens[at])))).toBeLessThan(tolerance);
  });

  it('leaves the weights that it is given alone', () => {
    expect(Buffer.compare(weights, tinyWeights())).toBe(0);
  });

  const { 'encoder.layer.1.mlp.fc1.weight': expand, ...lacking } = tinyTensors();
  it.each([
    ['an empty file', new Uint8Array()],
    ['a Git LFS pointer', Buffer.from('version https://git-lfs.github.com/spec/v1\n')],
    ['half a download', weights.subarray(0, weights.length / 2)],
    ['another network', tinyWeights({ weight: expand })],
    ['a checkpoint that lacks a tensor', tinyWeights(lacking)],
    ['a checkpoint with registers', tinyWeights({ ...tinyTensors(), 'embeddings.register_tokens': expand })],
  ])('refuses %s in plain words', (_name, bytes) => {
    expect(() => buildModel(bytes)).toThrow('The file is not a whole DINOv2 checkpoint');
  });

  it('refuses a checkpoint cut anywhere', () => {
    const refuses = (end) => void expect(() => buildModel(weights.subarray(0, end))).toThrow('DINOv2');
    fc.assert(fc.property(fc.nat(weights.length - 1), refuses), { numRuns: 30 });
  });
});

describe("the model's description", () => {
  it('puts each picture nearer to all of its family than to any other', async () => {
    const pictures = [];
    for (const family of FAMILIES) {
      for (const variant of [1, 2, 5, 9])
        pictures.push({ family, ...(await see(drawPicture(family, variant))) });
    }
    for (const { family, picture } of pictures) {
      const nearest = pictures.toSorted((a, b) => dot(picture, b.picture) - dot(picture, a.picture));
      expect(nearest.slice(0, 4).map((other) => other.family)).toEqual(Array(4).fill(family));
    }
  });

  it.each([
    ['black', () => [0, 0, 0], 64, 64],
    ['wholly transparent', () => [9, 9, 9, 0], 64, 64],
    ['one-pixel', meadow, 1, 1],
    ['very wide', meadow, 20_000, 1],
    ['very tall', meadow, 1, 20_000],
  ])('of a %s picture has two unit halves, and a row of bytes for each box', async (_name, ...drawing) => {
    const { picture, regions, boxes } = await see(png(...drawing));
    expect(rowsOf(picture, 64).map((half) => Math.hypot(...half))).toEqual([
      expect.closeTo(1),
      expect.closeTo(1),
    ]);
    expect(regions).toBeInstanceOf(Int8Array);
    expect(regions.length).toBeGreaterThan(0);
    expect(regions.length / 64).toBe(boxes.length / 4);
    for (const region of rowsOf(regions, 64)) expect(Math.hypot(...region)).toBeCloseTo(127, -1);
  });

  it('boxes an object tightly', async () => {
    const inside = (x, y) => x > 4 / 7 && x < 6 / 7 && y > 1 / 7 && y < 0.5;
    const { boxes } = await see(png((x, y) => (inside(x, y) ? [250, 40, 20] : [20, 60, 200]), 196, 196));
    expect(rowsOf(boxes, 4)).toContainEqual(
      [4 / 7, 1 / 7, 2 / 7, 5 / 14].map((share) => expect.closeTo(share)),
    );
  });

  it('is that of the upright picture', async () => {
    const upright = await png(meadow, 238, 154);
    const lying = sharp(upright).rotate(-90).withMetadata({ orientation: 6 }).png().toBuffer();
    expect(await see(lying)).toEqual(await see(upright));
  });

  it('takes about as many patches, whatever the shape', () => {
    const side = fc.integer({ min: 1, max: 30_000 });
    const property = fc.property(side, side, (width, height) => {
      const { columns, rows } = gridFor({ width, height });
      expect(Math.abs((columns * rows) / PATCHES - 1)).toBeLessThan(0.16);
      expect((columns - rows) * (width - height)).toBeGreaterThan(-1);
    });
    fc.assert(property);
  });
});

describe('a failure', () => {
  it('blames the picture when the model is sound', async () => {
    const error = await see(Buffer.from('no picture')).catch((error) => error);
    expect(error.message).toBe('The file is not a picture that can be decoded');
    expect(error).not.toBeInstanceOf(ModelError);
  });

  it('blames a damaged model, until it is mended', async () => {
    const picture = await png(meadow);
    const path = save('mended.onnx', 'no model');
    await expect(describePicture(picture, { embed: embedWith(path) })).rejects.toThrow(ModelError);
    save('mended.onnx', buildModel(weights));
    expect(await describePicture(picture, { embed: embedWith(path) })).toEqual(await see(picture));
  });
});
