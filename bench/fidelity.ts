import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { decodePixels, pictureSize } from '../src/features/decode/index';
import { poolTokens } from '../src/models/dinov2/features';
import { buildDinov2 } from '../src/models/dinov2/graph';
import { PATCHES, type Patches, readPatches, tensorsOf } from '../src/models/dinov2/grid';
import { loadRuntime } from '../src/models/inference';
import { OnnxGraph, type WeightPrecision } from '../src/models/network/onnx-graph';
import { leaveOneOut } from './leave-one-out';
import { printTable } from './markdown';
import { difference, meanOf } from './mean';
import { runPeer } from './peer';
import { readSet, type SetName, sample } from './sets';
import { siglipFidelity } from './siglip-fidelity';
import { findFiles } from './weights';

/** As many as DINOv2's own processor takes, but of the whole picture, which scores higher than its crop. */
const STANDARD_PATCHES = 256;

interface Options {
  data: string;
  count: number;
  patches?: string[];
  model?: string;
}

interface Collection {
  files: Buffer[];
  captions: string[][];
}

export async function fidelity(options: Options): Promise<void> {
  if (options.model !== 'siglip2-base') await dinov2Fidelity(options);
  if (options.model !== 'dinov2-small') await siglipFidelity(options);
}

/** What int8 and fewer tokens cost against fp32 at the standard size, on training pictures alone. */
async function dinov2Fidelity({ data, count, patches = [`${PATCHES}`] }: Options): Promise<void> {
  const [exact, quantised] = [await prepare('fp32'), await prepare('int8')];
  const photos = readCollection('corel5k', data, count);
  const emoji = readCollection('demo', data, count);
  const drawings = { ...emoji, files: await Promise.all(emoji.files.map(trace)) };
  await compareWithTorch(exact, [photos.files[0], emoji.files[0], drawings.files[0]]);

  for (const [title, collection] of Object.entries({ Corel5k: photos, Emoji: emoji, 'Line art': drawings })) {
    const rows = [{ precision: 'fp32', ...(await measure(exact, STANDARD_PATCHES, collection)) }];
    for (const budget of patches) {
      rows.push({ precision: 'int8', ...(await measure(quantised, Number(budget), collection)) });
    }
    printTable(
      `${title}, ${collection.files.length} training pictures`,
      [
        { heading: 'Precision', cell: (row) => row.precision },
        { heading: 'Patches', align: 'right', cell: (row) => row.patches },
        { heading: 'Median ms', align: 'right', cell: (row) => row.milliseconds.toFixed(1) },
        { heading: 'Accuracy', align: 'right', cell: (row) => meanOf(row.accuracies, Number).toFixed(3) },
        { heading: 'Points', align: 'right', cell: (row) => difference(row.accuracies, rows[0].accuracies) },
      ],
      rows,
    );
  }
}

type Model = (patches: Patches) => Promise<Float32Array>;

/** The tokens themselves are compared, which the inference service does not hand out. */
async function prepare(precision: WeightPrecision): Promise<Model> {
  const { InferenceSession, Tensor } = await loadRuntime();
  const graph = new OnnxGraph(precision);
  const file = graph.encode({ tokens: buildDinov2(graph, readFileSync(findFiles('dinov2-small')[0])) });
  const session = await InferenceSession.create(file, { intraOpNumThreads: 1 });
  return async (patches) => {
    const feeds = Object.entries(tensorsOf(patches)).map(([name, { data, dims }]) => [
      name,
      new Tensor(data, dims),
    ]);
    return (await session.run(Object.fromEntries(feeds))).tokens.data as Float32Array;
  };
}

const patchesOf = async (file: Buffer, count?: number) =>
  readPatches({ size: await pictureSize(file), pixels: (size) => decodePixels(file, size) }, count);

function readCollection(name: SetName, data: string, count: number): Collection {
  const { pictures } = readSet(name, { split: 'test', data });
  const training = pictures.filter(({ split, keywords }) => split === 'train' && keywords.length > 0);
  const drawn = sample(training, count, 'fidelity');
  return {
    files: drawn.map(({ path }) => readFileSync(path)),
    captions: drawn.map(({ keywords }) => keywords),
  };
}

/** A picture's edges, as black lines on white. */
async function trace(file: Buffer): Promise<Buffer> {
  const grey = await sharp(file).flatten({ background: 'white' }).greyscale().blur(1).png().toBuffer();
  const laplacian = { width: 3, height: 3, kernel: [1, 1, 1, 1, -8, 1, 1, 1, 1], scale: 1 };
  return sharp(grey).convolve(laplacian).linear(-20, 355).png().toBuffer();
}

async function compareWithTorch(model: Model, files: Buffer[]): Promise<void> {
  const inputs = await Promise.all(files.map((file) => patchesOf(file)));
  const pictures = inputs.map(({ pixels, grid }) => ({
    ...grid,
    pixels: Buffer.from(pixels).toString('base64'),
  }));
  const expected = runPeer<number[][]>(
    'torch_tokens.py',
    JSON.stringify({ weights: findFiles('dinov2-small')[0], pictures }),
  );
  let worst = 0;
  for (const [picture, { pixels, grid }] of inputs.entries()) {
    const tokens = await model({ pixels, grid });
    worst = tokens.reduce(
      (most, value, at) => Math.max(most, Math.abs(value - expected[picture][at])),
      worst,
    );
  }
  console.log(
    `On the same pixels, fp32 tokens differ from PyTorch's by at most ${worst.toExponential(1)}.\n`,
  );
}

async function measure(model: Model, patches: number, { files, captions }: Collection) {
  const vectors: Float32Array[] = [];
  const times: number[] = [];
  for (const file of files) {
    const { pixels, grid } = await patchesOf(file, patches);
    const start = performance.now();
    vectors.push(poolTokens(await model({ pixels, grid }), grid).picture);
    times.push(performance.now() - start);
  }
  const milliseconds = times.sort((a, b) => a - b)[times.length >> 1];
  return { patches, milliseconds, accuracies: leaveOneOut(vectors, captions) };
}
