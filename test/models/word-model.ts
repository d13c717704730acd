/** A second model, which shares no tensor name with DINOv2: a tiny text encoder with a vocabulary file. */
import { readFileSync } from 'node:fs';
import { centreAndRotate } from '../../src/models/network/rotation';
import { Safetensors } from '../../src/models/network/safetensors';
import { transformer } from '../../src/models/network/transformer';
import { MODELS } from '../../src/models/registry';
import { tinyWeights } from '../fixtures/tiny-model';
import { published } from '../fixtures/tiny-release';

const WORDS = ['', 'red', 'green', 'sun', 'sea'];
const [WIDTH, HIDDEN, LENGTH] = [32, 48, 3];
const names = {
  norm1: 'n1',
  query: 'q',
  key: 'k',
  value: 'v',
  mix: 'o',
  norm2: 'n2',
  expand: 'up',
  contract: 'down',
};
const config = {
  width: WIDTH,
  headWidth: 16,
  hiddenWidth: HIDDEN,
  sequenceLength: LENGTH,
  epsilon: 1e-5,
  activation: 'FastGelu',
  blocks: 'layers',
  names,
  finalNorm: 'final',
};

const shapes = { words: [WORDS.length, WIDTH], 'final.weight': [WIDTH], 'final.bias': [WIDTH] };
for (const name of Object.values(names)) {
  const shape = { n1: [WIDTH], n2: [WIDTH], up: [HIDDEN, WIDTH], down: [WIDTH, HIDDEN] }[name] ?? [
    WIDTH,
    WIDTH,
  ];
  Object.assign(shapes, { [`layers.0.${name}.weight`]: shape, [`layers.0.${name}.bias`]: [shape[0]] });
}
const tensors = Object.entries(shapes).map(([name, shape], seed) => {
  const length = shape.reduce((size, side) => size * side);
  return [name, { shape, values: Float32Array.from({ length }, (_, at) => Math.sin(seed + at * at) / 2) }];
});

export const FILES = {
  'model.safetensors': Buffer.from(tinyWeights(Object.fromEntries(tensors))),
  'vocabulary.json': Buffer.from(JSON.stringify(WORDS)),
};

MODELS.words = {
  title: 'word model',
  repository: 'tests/words',
  commit: 'c0ffee',
  files: Object.entries(FILES).map(([name, bytes]) => published(name, bytes)),
  folders: ['words'],
  cacheKey: 'words 1',
  precision: 'fp32',
  graphs: {
    text(graph, files) {
      const file = new Safetensors(files['model.safetensors']);
      const table = graph.constant(centreAndRotate(file.read('words', shapes.words), WIDTH), shapes.words);
      return {
        tokens: transformer(graph, file, config, graph.op('Gather', [table, graph.input('ids', 'INT32')])),
      };
    },
  },
  tables: { 'vocabulary.json': (files) => [files['vocabulary.json'].subarray(0)] },
  batchSize: 3,
  async preprocess(text, runtime) {
    const vocabulary = JSON.parse(readFileSync(runtime.pathOf('vocabulary.json'), 'utf8'));
    const words = text.split(' ');
    // An unknown word gets an id that makes the graph fail.
    const idOf = (word = '') => (vocabulary.includes(word) ? vocabulary.indexOf(word) : 99);
    return Array.from({ length: LENGTH }, (_, at) => idOf(words[at]));
  },
  async run(batch, runtime) {
    const ids = Int32Array.from(batch.flat());
    const { tokens } = await runtime.run('text', { ids: { data: ids, dims: [ids.length] } });
    return batch.map((_, index) => [...tokens.data.subarray(index * LENGTH * WIDTH).subarray(0, WIDTH)]);
  },
  samples: ['red sun'],
};
