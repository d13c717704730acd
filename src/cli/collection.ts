/** Opens the folder or the file of records that a command is about, and says what is missing for it. */

import { InvalidArgumentError } from 'commander';
import { openEngine } from '../engine/index';
import { describeDownload, fetchModel, findModel, type ModelId } from '../engine/model';
import { importedVectors, presetOf } from '../engine/presets';
import type { Engine, Status } from '../protocol/engine';
import { FIELD_KINDS, type FieldKind, type Records } from '../protocol/records';
import { counted, isRestoration } from '../protocol/wording';
import { type FolderOptions, folderCommand, isFolder, isRecords } from './options';
import { progressBar, tell, tellProblems, terminalBar } from './output';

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

/** Fetches the preset's models where they have a use. Says why one is missing, unless the user named its folder. */
async function provideModel(
  folder: string,
  options: FolderOptions,
  isNeeded: () => Promise<boolean>,
): Promise<string | undefined> {
  const { models } = presetOf(options);
  // A mistyped folder is refused by the engine, and need not wait for a download.
  if (models.length === 0 || !isFolder(folder) || importedVectors({ ...options, folder })) return undefined;
  for (const id of models) {
    let found = await findModel(id, { modelFolder: options.model });
    if (found.state === 'ready') continue;
    if (!options.model && !(await isNeeded())) return undefined;
    if (found.state === 'absent') found = await fetchWithBar(id);
    if (found.state !== 'unavailable') continue;
    if (options.model) throw new Error(found.message);
    return found.message;
  }
  return undefined;
}

function fetchWithBar(id: ModelId) {
  const bar = terminalBar('downloading {bar} {percentage}%, {duration_formatted}');
  const { title, source } = describeDownload(id);
  let announced = false;
  const progress = (done: number, total: number) => {
    if (announced) return bar.update(done);
    announced = true;
    tell(`Downloading the ${title}, once: ${source}.`);
    bar.start(total, done);
  };
  return fetchModel(id, { progress }).finally(() => bar.stop());
}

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
