import { openEngine } from '../engine/index';
import type { Engine, Status } from '../protocol/engine';
import { isRestoration } from '../protocol/wording';
import { ffmpegLack, showsPictures } from './media';
import { tell, tellProblems } from './messages';
import { provideModel } from './model-download';
import type { FolderOptions } from './options';
import { progressBar } from './progress';

/** `settled` waits for indexing, and takes the progress bar away before anything is printed. */
type EngineJob = (engine: Engine, settled: () => Promise<Status>) => Promise<void>;

/**
 * Fetches the model if need be, and runs a job on a folder's engine, which starts indexing at once: the job
 * awaits `settled` when it has checked its arguments. Warnings wait for that, so a failure is one line alone.
 */
export async function withEngine(folder: string, options: FolderOptions, job: EngineJob): Promise<void> {
  const lack = await provideModel(folder, options, () => hasPictures(folder, options));
  const warn = (reason: string) => tell(`warning: using the offline features. ${reason}`);
  await run(folder, options, false, (engine, settled) =>
    job(engine, async () => {
      if (lack) warn(lack);
      const status = await settled();
      const { model } = status;
      // The model may also fail halfway.
      if (!lack && model)
        warn(model.state === 'unavailable' ? model.message : 'The picture model was deleted.');
      return status;
    }),
  );
}

/** The same for a job that needs the captions alone. No media file is looked at, and nothing is downloaded. */
export function withCaptions(
  folder: string,
  options: FolderOptions,
  job: (engine: Engine) => Promise<void>,
): Promise<void> {
  return run(folder, options, true, job);
}

async function hasPictures(
  folder: string,
  { store, include, exclude, encoding, confined }: FolderOptions,
): Promise<boolean> {
  const engine = openEngine({ folder, store, include, exclude, encoding, confined, captionsOnly: true });
  try {
    const status = await engine.settled();
    // Only the first opening hears of what a power cut took.
    tellProblems((await engine.problems()).filter(isRestoration));
    return showsPictures(status);
  } finally {
    await engine.close();
  }
}

async function run(
  folder: string,
  options: FolderOptions,
  captionsOnly: boolean,
  job: EngineJob,
): Promise<void> {
  const { store, preset, include, exclude, encoding, model, ffmpeg, never = [], learnFrom = [] } = options;
  const progress = progressBar();
  const engine = openEngine(
    {
      folder,
      store,
      preset,
      include,
      exclude,
      encoding,
      captionsOnly,
      ffmpeg,
      vectors: options.vectors,
      confined: options.confined,
      modelFolder: model,
      rules: { never, learnFrom },
    },
    { status: progress.show },
  );
  try {
    await job(engine, () => engine.settled().finally(progress.clear));
    tellProblems(await engine.problems());
    const lack = !captionsOnly && ffmpegLack(await engine.status(), options);
    if (lack) tell(`warning: ${lack}`);
  } finally {
    await engine.close();
    progress.clear();
  }
}
