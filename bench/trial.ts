import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type LabelledPicture, layOut } from '../scripts/demo-layout';
import { progressBar } from '../src/cli/output';
import { openEngine } from '../src/engine/index';
import { fetchModel } from '../src/engine/model';
import { type Experiment, modelsOf } from '../src/engine/presets';
import type { Engine, EngineOptions, Preset, Status } from '../src/protocol/engine';
import { type LabelledSet, sample } from './sets';

/** A labelled set, laid out as a user's folder. */
export interface Trial {
  folder: string;
  pictures: LabelledPicture[];
  captioned: LabelledPicture[];
  /** The pictures to score. Their keywords are nowhere in the folder. */
  heldOut: LabelledPicture[];
}

/** Kept between runs, so that only the first one extracts vectors. */
export const STORE = join(tmpdir(), 'captionwalk-bench-store');

/** The least that leaving one out can work with. */
const FEWEST_CAPTIONS = 3;

/**
 * Lays a set out with a seeded draw of its training captions, in place of the set's last trial. The folder
 * and its pictures are kept, so that the store knows them by path and stamp.
 */
export function layOutTrial({ name, pictures }: LabelledSet, share = 1, draw = 0): Trial {
  const training = pictures.filter(({ split, keywords }) => split === 'train' && keywords.length > 0);
  const captioned = sample(
    training,
    share && Math.max(FEWEST_CAPTIONS, Math.round(share * training.length)),
    `${draw}`,
  );

  const folder = join(tmpdir(), 'captionwalk-bench-sets', name);
  const kept = new Set(pictures.map(({ file }) => join(folder, file)));
  mkdirSync(folder, { recursive: true });
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile() && !kept.has(path)) rmSync(path);
  }
  const drawn = new Set(captioned);
  layOut(
    folder,
    pictures.map((picture) => ({ ...picture, split: drawn.has(picture) ? 'train' : 'test' })),
  );
  const heldOut = pictures.filter(({ split, keywords }) => split === 'test' && keywords.length > 0);
  return { folder, pictures, captioned, heldOut };
}

/** Lays out each draw of a share in turn. There is only one way to draw all the captions, or none. */
export function* trialsOf(set: LabelledSet, share: number, draws: number): Generator<Trial> {
  for (let draw = 0; draw < (share > 0 && share < 1 ? draws : 1); draw++) yield layOutTrial(set, share, draw);
}

export async function fetchModels(preset?: Preset): Promise<void> {
  for (const id of modelsOf({ preset })) await fetchModel(id);
}

/** A figure must not come from other features than its preset's. */
export function checkModels({ model, meanings }: Status): void {
  const lack = model ?? meanings?.lack;
  if (lack) throw new Error(`A model did not serve: ${JSON.stringify(lack)}`);
}

/** Runs a job once the folder is fully indexed and tuned. */
export async function withSettledEngine<Result>(
  { folder, captioned }: Trial,
  options: Pick<EngineOptions, 'preset'> & { experiment?: Experiment },
  job: (engine: Engine) => Promise<Result>,
): Promise<Result> {
  await fetchModels(options.preset);
  const progress = progressBar();
  const engine = openEngine({ folder, store: STORE, ...options }, { status: progress.show });
  try {
    checkModels(await engine.settled().finally(progress.clear));
    const [problem] = await engine.problems();
    if (problem) throw new Error(`The set was not read in full. ${problem.path}: ${problem.message}`);
    const found = (await engine.items()).filter(({ sidecar }) => sidecar);
    if (!isDeepStrictEqual(filesOf(found), filesOf(captioned))) {
      throw new Error(
        `${folder} has other captions than this trial's. Run one benchmark of a set at a time.`,
      );
    }
    return await job(engine);
  } finally {
    await engine.close();
  }
}

const filesOf = (items: { file: string }[]) => items.map(({ file }) => file).sort();
