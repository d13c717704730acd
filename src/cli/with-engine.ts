import { openEngine } from '../engine/index';
import type { Engine, Status } from '../protocol/engine';
import { tellProblems } from './messages';
import type { FolderOptions } from './options';
import { progressBar } from './progress';

/** `settled` waits for indexing, and takes the progress bar away before anything is printed. */
type Job = (engine: Engine, settled: () => Promise<Status>) => Promise<void>;

/**
 * Runs a job on a folder's engine, which starts indexing at once: the job awaits `settled` when it
 * has checked its arguments. Single files' problems follow the answer, so a failure is one line alone.
 */
export async function withEngine(folder: string, options: FolderOptions, job: Job): Promise<void> {
  const { store, preset, include, exclude, encoding } = options;
  const progress = progressBar();
  const engine = openEngine({ folder, store, preset, include, exclude, encoding }, { status: progress.show });
  try {
    await job(engine, () => engine.settled().finally(progress.clear));
    tellProblems(await engine.problems());
  } finally {
    await engine.close();
    progress.clear();
  }
}

/** The same for a job that needs the captions alone. No picture is looked at. */
export function withCaptions(
  folder: string,
  options: FolderOptions,
  job: (engine: Engine) => Promise<void>,
): Promise<void> {
  return withEngine(folder, options, async (engine) => {
    await engine.pause();
    await job(engine);
  });
}
