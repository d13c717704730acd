import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { type LabelledPicture, layOut } from '../scripts/demo-layout';
import { fetchModel } from '../src/engine/model';
import { gridFor } from '../src/models/dinov2/grid';
import { readCorel5k } from './corel5k-data';
import { printTable } from './markdown';
import { runPeer } from './peer';
import { sample } from './sets';
import { findWeights } from './weights';

const CAMERA = { width: 4242, height: 2828 };

interface Options {
  data: string;
  count: number;
  large: number;
}

interface Run {
  program: string;
  seconds: number;
  /** Without starting Python, importing and loading the model. */
  loopSeconds?: number;
}

/** Times a cold `captionwalk index`, from files to graph, beside PyTorch from files to vectors. */
export async function indexSpeed({ data, count, large }: Options): Promise<void> {
  // Downloading and preparing happen once for each user, so neither side is timed for them.
  const model = await fetchModel('dinov2-small');
  if (model.state !== 'ready') throw new Error(`The model cannot serve: ${JSON.stringify(model)}`);
  const pictures = readCorel5k(data);
  await race('Corel5k pictures', sample(pictures, count, 'speed'));
  await race('12-megapixel JPEGs', sample(pictures, large, 'speed'), enlarge);
}

async function race(title: string, pictures: LabelledPicture[], remake?: typeof enlarge): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'captionwalk-speed-'));
  const folder = join(scratch, 'pictures');
  const { length } = pictures;
  try {
    layOut(folder, pictures);
    await remake?.(pictures, folder);
    const ours = runOurs(folder, join(scratch, 'store'), length);
    const runs = [ours, runTorch(folder, length), runTorch(folder, length, gridFor(CAMERA))];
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

function runOurs(folder: string, store: string, count: number): Run {
  const command = [
    join(__dirname, '..', 'dist', 'cli.js'),
    'index',
    folder,
    '--store',
    store,
    '--preset',
    'quick',
    '--json',
  ];
  const start = performance.now();
  const { items, features, problems } = JSON.parse(
    execFileSync(process.execPath, command, { encoding: 'utf8' }),
  );
  const seconds = (performance.now() - start) / 1000;
  if (features !== 'model' || items !== count || problems.length > 0) {
    throw new Error(
      `The model did not index every picture: ${JSON.stringify({ items, features, problems })}`,
    );
  }
  return { program: 'Captionwalk', seconds };
}

function runTorch(folder: string, count: number, grid?: ReturnType<typeof gridFor>): Run {
  const problem = JSON.stringify({ folder, grid, weights: findWeights(), cores: availableParallelism() });
  const start = performance.now();
  const { version, items, loopSeconds } = runPeer<{ version: string; items: number; loopSeconds: number }>(
    'torch_index.py',
    problem,
  );
  const seconds = (performance.now() - start) / 1000;
  if (items !== count) throw new Error(`PyTorch described ${items} pictures of ${count}.`);
  const size = grid ? `our ${grid.columns * grid.rows} patches` : 'its standard 256 patches';
  return { program: `PyTorch ${version}, ${size}`, seconds, loopSeconds };
}
