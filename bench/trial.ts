import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type LabelledPicture, layOut } from '../scripts/demo-layout';
import { progressBar } from '../src/cli/progress';
import { openEngine } from '../src/engine/index';
import type { Engine, EngineOptions } from '../src/protocol/engine';

export type Split = 'test' | 'validation';

/** A labelled set, laid out as a user's folder. */
export interface Trial {
  folder: string;
  captioned: LabelledPicture[];
  /** The pictures to score. Their keywords are nowhere in the folder. */
  heldOut: LabelledPicture[];
}

/** Kept between runs, so that only the first one extracts vectors. */
const STORE = join(tmpdir(), 'captionwalk-bench-store');

/** For `validation`, every tenth training picture stands in for the test pictures, which are left out. */
export function applySplit(pictures: LabelledPicture[], split: Split): LabelledPicture[] {
  if (split === 'test') return pictures;
  return pictures
    .filter((picture) => picture.split === 'train')
    .map((picture, index) => ({ ...picture, split: index % 10 === 0 ? 'test' : 'train' }));
}

export async function withTrial<Result>(
  pictures: LabelledPicture[],
  job: (trial: Trial) => Promise<Result>,
): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'captionwalk-bench-'));
  try {
    layOut(folder, pictures);
    return await job({
      folder,
      captioned: pictures.filter(({ split }) => split === 'train'),
      heldOut: pictures.filter(({ split, keywords }) => split === 'test' && keywords.length > 0),
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Runs a job once the folder is fully indexed. */
export async function withSettledEngine<Result>(
  options: EngineOptions,
  job: (engine: Engine) => Promise<Result>,
): Promise<Result> {
  const progress = progressBar();
  const engine = openEngine({ store: STORE, ...options }, { status: progress.show });
  try {
    await engine.settled().finally(progress.clear);
    const [problem] = await engine.problems();
    if (problem) throw new Error(`The set was not read in full. ${problem.path}: ${problem.message}`);
    return await job(engine);
  } finally {
    await engine.close();
  }
}
