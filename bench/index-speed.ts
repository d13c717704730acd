import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { type LabelledPicture, layOut } from '../scripts/demo-layout';
import { modelsOf } from '../src/engine/presets';
import { type Grid, gridFor } from '../src/models/dinov2/grid';
import type { ModelId } from '../src/models/registry';
import { readCorel5k } from './corel5k-data';
import { printTable } from './markdown';
import { runPeer } from './peer';
import { sample } from './sets';
import { findFiles, readyModel } from './weights';

const CAMERA = { width: 4242, height: 2828 };

interface Options {
  data: string;
  count: number;
  large: number;
  preset: 'default' | 'quick';
}

interface Peer {
  label: string;
  model: ModelId;
  grid?: Grid;
}

/** `default` runs both models, and is held to PyTorch with the larger alone. */
const PEERS: Record<Options['preset'], Peer[]> = {
  default: [{ label: 'SigLIP 2 alone', model: 'siglip2-base' }],
  quick: [
    { label: 'DINOv2 with its standard 256 patches', model: 'dinov2-small' },
    { label: 'DINOv2 with our patches', model: 'dinov2-small', grid: gridFor(CAMERA) },
  ],
};

interface Run {
  program: string;
  seconds: number;
  /** Without starting Python, importing and loading the model. */
  loopSeconds?: number;
}

/** Times a cold `captionwalk index`, from files to graph, beside PyTorch from files to vectors. */
export async function indexSpeed({ data, count, large, preset }: Options): Promise<void> {
  // Downloading and preparing happen once for each user, so neither side is timed for them.
  for (const id of modelsOf({ preset })) await readyModel(id);
  const pictures = readCorel5k(data);
  await race(preset, 'Corel5k pictures', sample(pictures, count, 'speed'));
  await race(preset, '12-megapixel JPEGs', sample(pictures, large, 'speed'), enlarge);
}

async function race(
  preset: Options['preset'],
  title: string,
  pictures: LabelledPicture[],
  remake?: typeof enlarge,
): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'captionwalk-speed-'));
  const folder = join(scratch, 'pictures');
  const { length } = pictures;
  try {
    layOut(folder, pictures);
    await remake?.(pictures, folder);
    const ours = runOurs(preset, folder, join(scratch, 'store'), length);
    const runs = [ours, ...PEERS[preset].map((peer) => runTorch(folder, length, peer))];
    printTable(
      `${length} ${title}, ${availableParallelism()} cores`,
      [
        { heading: 'Program', cell: ({ program }) => program },
        { heading: 'Seconds', align: 'right', cell: ({ seconds }) => seconds.toFixed(1) },
        {
          heading: 'Of which loading',
          align: 'right',
          cell: (run) => (run.loopSeconds ? (run.seconds - run.loopSeconds).toFixed(1) : ''),
        },
        {
          heading: 'Pictures a second',
          align: 'right',
          cell: ({ seconds }) => (length / seconds).toFixed(1),
        },
        {
          heading: 'Our speed',
          align: 'right',
          cell: ({ seconds }) => `${(seconds / ours.seconds).toFixed(1)}x`,
        },
      ],
      runs,
    );
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/** Grain gives an enlarged picture the bytes of a camera's file, on which the time to decode depends. */
async function enlarge(pictures: LabelledPicture[], folder: string): Promise<void> {
  const raw = { ...CAMERA, channels: 3 } as const;
  const noise = { type: 'gaussian', mean: 8, sigma: 5 } as const;
  const grain = await sharp({ create: { ...raw, background: 'black', noise } })
    .raw()
    .toBuffer();
  const write = ({ path, file }: LabelledPicture) =>
    sharp(path)
      .resize({ ...CAMERA, fit: 'fill', kernel: 'linear' })
      .composite([{ input: grain, raw, blend: 'add' }])
      .jpeg({ quality: 92, optimiseCoding: false })
      .toFile(join(folder, file));
  await Promise.all(pictures.map(write));
}

function runOurs(preset: string, folder: string, store: string, count: number): Run {
  const command = [
    join(__dirname, '..', 'dist', 'cli.js'),
    'index',
    folder,
    '--store',
    store,
    '--preset',
    preset,
    '--json',
  ];
  const start = performance.now();
  const { stdout, stderr } = spawnSync(process.execPath, command, { encoding: 'utf8' });
  const seconds = (performance.now() - start) / 1000;
  // Going on without the word model is only a warning, and would flatter us.
  if (stderr) throw new Error(stderr);
  const { items, features, problems } = JSON.parse(stdout);
  if (features !== 'model' || items !== count || problems.length > 0) {
    throw new Error(
      `The model did not index every picture: ${JSON.stringify({ items, features, problems })}`,
    );
  }
  return { program: `Captionwalk, ${preset}`, seconds };
}

function runTorch(folder: string, count: number, { label, model, grid }: Peer): Run {
  const problem = JSON.stringify({
    folder,
    model,
    grid,
    weights: findFiles(model)[0],
    cores: availableParallelism(),
  });
  const start = performance.now();
  const { version, items, loopSeconds } = runPeer<{ version: string; items: number; loopSeconds: number }>(
    'torch_index.py',
    problem,
  );
  const seconds = (performance.now() - start) / 1000;
  if (items !== count) throw new Error(`PyTorch described ${items} pictures of ${count}.`);
  return { program: `PyTorch ${version}, ${label}`, seconds, loopSeconds };
}
