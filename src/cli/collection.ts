/** Opens the folder or the file of records that a command is about, and says what is missing for it. */

import { InvalidArgumentError } from 'commander';
import { openEngine } from '../engine/index';
import { findModel, type ModelId, preparedModel } from '../engine/model';
import { importedVectors, modelsOf, presetOf } from '../engine/presets';
import type { Engine, EngineOptions, Status } from '../protocol/engine';
import { FIELD_KINDS, type FieldKind, type Records } from '../protocol/records';
import { counted, isRestoration } from '../protocol/wording';
import { fetchWithBar } from './model-download';
import { captionServerOf, type FolderOptions, folderCommand, isFolder, isRecords } from './options';
import { progressBar, tell, tellProblems, warnOnce } from './output';

export type RecordOptions = FolderOptions & { id?: string; field?: [string, FieldKind][] };

/** Options that would be ignored without a word, were they not refused. */
const FOR_FOLDERS = [
  'vectors',
  'write',
  'dryRun',
  'where',
  'training',
  'include',
  'exclude',
  'learnFrom',
  'never',
];
const MOST_WARNINGS = 20;

function addField(typed: string, earlier: [string, FieldKind][] = []): [string, FieldKind][] {
  const kind = FIELD_KINDS.find((each) => typed.endsWith(`=${each}`));
  if (!kind)
    throw new InvalidArgumentError(`Give NAME=KIND, where KIND is one of ${FIELD_KINDS.join(', ')}.`);
  return [...earlier, [typed.slice(0, -kind.length - 1), kind]];
}

/** A command that takes a file of records in place of a folder. */
export function collectionCommand(name: string, description: string, examples: string[]) {
  return folderCommand(name, description, examples, true)
    .option('--id <field>', 'the field that names the records (default: id, or else row numbers)')
    .option('--field <name=kind>', `read a field as one of: ${FIELD_KINDS.join(', ')} (repeatable)`, addField)
    .hook('preAction', (command) => {
      const { id, field } = command.opts<RecordOptions>();
      if ((id ?? field) !== undefined && !isRecords(command.args[0]))
        throw new Error('--id and --field are for a file of records, not a folder.');
    });
}

export async function withRecords(
  file: string,
  options: RecordOptions,
  job: (records: Records) => Promise<void>,
): Promise<void> {
  const refused = FOR_FOLDERS.find((name) => name in options);
  if (refused) {
    const flag = refused.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`);
    throw new Error(`--${flag} is for folders. A file of records is read whole, and never written.`);
  }
  const { openRecords } = await import('../engine/records/index');
  const { id, encoding, field = [] } = options;
  const records = await openRecords(file, { id, encoding, kinds: Object.fromEntries(field) });
  await job(records);
  const { problems } = records.summary();
  tellProblems(problems.slice(0, MOST_WARNINGS));
  const more = problems.length - MOST_WARNINGS;
  if (more > 0)
    tellProblems([{ ...problems[0], message: `${more} more problems. "index --json" lists all.` }]);
}

export const showsPictures = ({ media }: Status) => media.includes('picture') || media.includes('clip');

export function ffmpegLack({ needFfmpeg }: Status, { ffmpeg }: { ffmpeg?: string }): string | undefined {
  if (!needFfmpeg) return undefined;
  const remedy = ffmpeg
    ? `It cannot be run at ${ffmpeg}.`
    : 'Install it from ffmpeg.org or your package manager, or name it with --ffmpeg.';
  return `ffmpeg is needed for ${counted(needFfmpeg, 'file')}: video, and sound other than WAV. ${remedy}`;
}

/** Fetches the preset's models where they have a use. Gives the first that is missing, and why. */
async function provideModels(
  folder: string,
  options: FolderOptions,
): Promise<{ id: ModelId; message: string } | undefined> {
  const { model: modelFolder } = options;
  // A mistyped folder is refused by the engine, and need not wait for a download.
  if (!isFolder(folder) || importedVectors({ ...options, folder })) return undefined;
  if (modelFolder) {
    // Nothing is downloaded then, and only the picture model has to be there.
    for (const id of presetOf(options).models) {
      const found = await findModel(id, { modelFolder });
      if (found.state === 'unavailable') throw new Error(found.message);
    }
    return undefined;
  }
  let isNeeded: boolean | undefined;
  for (const id of modelsOf(options)) {
    if (preparedModel(id)) continue;
    isNeeded ??= await hasPictures(folder, options);
    const found = isNeeded ? await fetchWithBar(id) : undefined;
    if (found?.state === 'unavailable') return { id, message: found.message };
  }
  return undefined;
}

/** `settled` waits for indexing, and takes the progress bar away before anything is printed. */
type EngineJob = (engine: Engine, settled: () => Promise<Status>) => Promise<void>;

/** Which items' meanings a command waits for. `named` is those that it asks about, and the captioned ones. */
type MeaningNeed = 'all' | 'named' | 'none';

/**
 * Fetches the models if need be, and runs a job on a folder's engine, which starts indexing at once: the job
 * awaits `settled` when it has checked its arguments. Warnings wait for that, so a failure is one line alone.
 */
export async function withEngine(
  folder: string,
  given: FolderOptions & { meanings?: MeaningNeed; lazyIndexing?: boolean },
  job: EngineJob,
): Promise<void> {
  const isQuick = given.meanings === 'none' && presetOf(given).meaningModel;
  const options: FolderOptions = isQuick ? { ...given, preset: 'quick' } : given;
  const { meaningModel } = presetOf(options);
  const missing = await provideModels(folder, options);
  let hasWarned = false;
  function warn(isOfMeanings: boolean, reason: string): void {
    const effect = isOfMeanings ? 'going on without the word model' : 'using the offline features';
    if (!hasWarned) tell(`warning: ${effect}. ${reason}`);
    hasWarned = true;
  }
  /** A model may also fail halfway. */
  function checkModels({ model, meanings }: Status): void {
    if (model) warn(false, model.state === 'unavailable' ? model.message : 'The picture model was deleted.');
    if (meanings?.lack?.state === 'unavailable') warn(true, meanings.lack.message);
  }
  const laziness = { lazyMeanings: given.meanings === 'named', lazyIndexing: given.lazyIndexing };
  await run(folder, options, laziness, async (engine, settled) => {
    await job(engine, async () => {
      if (missing) warn(missing.id === meaningModel, missing.message);
      const status = await settled();
      checkModels(status);
      return status;
    });
    checkModels(await engine.status());
  });
}

/** The same for a job that needs the captions alone. No media file is looked at, and nothing is downloaded. */
export function withCaptions(
  folder: string,
  options: FolderOptions,
  job: (engine: Engine) => Promise<void>,
): Promise<void> {
  return run(folder, options, { captionsOnly: true }, job);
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
  { captionsOnly, ...laziness }: Pick<EngineOptions, 'captionsOnly' | 'lazyMeanings' | 'lazyIndexing'>,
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
      ...laziness,
      ffmpeg,
      vectors: options.vectors,
      confined: options.confined,
      modelFolder: model,
      gpu: options.gpu,
      captionServer: captionServerOf(options),
      rules: { never, learnFrom },
    },
    {
      status(status) {
        // Whoever counts on the card should not learn only hours later that it was not used.
        warnOnce(status.gpu?.messages, progress.clear);
        progress.show(status);
      },
    },
  );
  try {
    await job(engine, () => engine.settled().finally(progress.clear));
    tellProblems(await engine.problems());
    if (captionsOnly) return;
    const status = await engine.status();
    warnOnce(status.gpu?.messages);
    const lack = ffmpegLack(status, options);
    if (lack) tell(`warning: ${lack}`);
  } finally {
    await engine.close();
    progress.clear();
  }
}
