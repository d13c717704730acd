import { Tokenizer } from '@huggingface/tokenizers';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { InferenceService } from '../../src/models/inference';
import { prepare } from '../../src/models/prepare';
import { siglip2Base } from '../../src/models/siglip2/index';
import { poolTokenEmbeddings } from '../../src/models/siglip2/text';
import { buildTokenIndex, IndexedTokenizer } from '../../src/models/siglip2/tokenizer';
import { emptyCaches } from '../fixtures/hub';
import { tinyWeights } from '../fixtures/tiny-model';
import { tinySiglipTensors, tinyTokenizer } from '../fixtures/tiny-siglip';
import { workspace } from '../fixtures/workspace';
import { plainSiglip } from './plain-siglip';

const whole = new Tokenizer(tinyTokenizer(), {});
const dot = (first, second) => [...first].reduce((sum, value, at) => sum + value * second[at], 0);
const cosine = (first, second) => dot(first, second) / Math.sqrt(dot(first, first) * dot(second, second));
const PIXELS = Uint8Array.from(
  { length: 224 * 224 * 3 },
  (_, at) => 127 + 127 * Math.sin(at * (1 + at / 1e5)),
);
const PICTURE = { size: { width: 224, height: 224 }, pixels: async () => PIXELS };

async function build(tensors = tinySiglipTensors(), precision = 'int8') {
  emptyCaches();
  siglip2Base.precision = precision;
  onTestFinished(() => void Object.assign(siglip2Base, { precision: 'int8' }));
  const files = {
    'model.safetensors': tinyWeights(tensors),
    'tokenizer.json': JSON.stringify(tinyTokenizer()),
  };
  const { at } = workspace(files);
  const sources = Object.keys(files).map((name) => ({ name, copies: [at(name)] }));
  const model = await prepare('siglip2-base', at('receipt.json'), sources);
  const inference = new InferenceService();
  return { model, embed: (input) => inference.infer(model, input), plain: plainSiglip(tensors) };
}

describe('the towers', () => {
  it.each([
    ['fp32', 0.9999],
    ['int8', 0.998],
  ])('give the unit vectors of the published network in %s', async (precision, least) => {
    const { embed, plain } = await build(undefined, precision);
    const [picture, text] = [await embed(PICTURE), await embed('red dogs')];
    expect([dot(picture, picture), dot(text, text)]).toEqual([expect.closeTo(1, 5), expect.closeTo(1, 5)]);
    expect(dot(picture, plain.picture(PIXELS))).toBeGreaterThan(least);
    expect(dot(text, plain.text(whole.encode('red dogs').ids))).toBeGreaterThan(least);
    expect(dot(text, plain.text(whole.encode('a photo of the green sea and the sun').ids))).toBeLessThan(
      least,
    );
  });

  it("keep the other tokens' numbers when one token has huge ones", async () => {
    const tensors = tinySiglipTensors();
    const { values: positions, shape } = tensors['text_model.embeddings.position_embedding.weight'];
    // One hidden unit answers, a thousand times as strongly as the others, to the first position alone.
    positions[0] = 100;
    const block = 'text_model.encoder.layers.0';
    tensors[`${block}.mlp.fc1.weight`].values.fill(0, 0, shape[1])[0] = 300;
    tensors[`${block}.mlp.fc1.bias`].values[0] = -1500;
    const { embed, plain } = await build(tensors);
    expect(dot(await embed('red dogs'), plain.text(whole.encode('red dogs').ids))).toBeGreaterThan(0.99);
  });

  it('give an input the same vector whatever is embedded beside it', async () => {
    const { embed } = await build();
    const inputs = ['snow', PICTURE, 'green sea', 'dogs'];
    const together = await Promise.all(inputs.map(embed));
    for (const [index, input] of inputs.entries()) expect(await embed(input)).toEqual(together[index]);
  });

  it('are not built from the weights of another model', async () => {
    await expect(build({})).rejects.toThrow('not a SigLIP checkpoint');
  });
});

describe('a text', () => {
  it('is read whatever its case, spacing and form of accents', async () => {
    const { embed } = await build();
    expect(await embed('  Red\n\tCAFE\u0301 ')).toEqual(await embed('red café'));
  });

  it('is refused if it is empty or longer than the tower, and the next is still embedded', async () => {
    const { embed } = await build();
    await expect(embed(' \n')).rejects.toThrow('empty');
    for (const length of [64, 1e6]) await expect(embed('7'.repeat(length))).rejects.toThrow('too long');
    expect(await embed('7'.repeat(63))).toBeInstanceOf(Float32Array);
  });

  it('gets the ids that the whole tokenizer gives', () => {
    const indexed = new IndexedTokenizer(buildTokenIndex(Buffer.from(JSON.stringify(tinyTokenizer()))));
    const piece = fc.oneof(
      fc.constantFrom(' ', ' ', 'sea', 'l', 'dog', 's', 'now', 'gre', 'en', 'red', '<eos>', '__proto__'),
      fc.string({ unit: 'grapheme', maxLength: 2 }),
    );
    fc.assert(
      fc.property(fc.string({ unit: piece }), (text) => {
        expect(indexed.encode(text)).toEqual(whole.encode(text).ids);
      }),
      { seed: 1 },
    );
  });
});

it("pools a word's rows of the token table", async () => {
  const tensors = tinySiglipTensors();
  const { width, rows } = poolTokenEmbeddings((await build(tensors)).model, ['Dogs', '雪', 'red sea']);
  const { values } = tensors['text_model.embeddings.token_embedding.weight'];
  const rowOf = (token) => values.slice(whole.token_to_id(token) * width).slice(0, width);
  const redSea = rowOf('▁red').map((value, axis) => value + rowOf('▁sea')[axis]);
  expect(cosine(rows.subarray(0, width), rowOf('▁dogs'))).toBeGreaterThan(0.999);
  expect(cosine(rows.subarray(2 * width), redSea)).toBeGreaterThan(0.999);
});
