/** One task of a cluster's job: the vectors of a share of a folder, in a file that `index --vectors` takes. */
import { statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import { modelsDirectory } from '../../models/cache';
import type { EngineOptions, Problem } from '../../protocol/engine';
import type { GpuStatus, PreparedModel } from '../../protocol/models';
import { makeDirectory } from '../../store/make-directory';
import type { IndexerProcess } from '../indexer/indexer-process';
import { describeDownload, findModel, type ModelId, type ModelState, preparedModel } from '../model';
import { featuresWith, modelsOf, presetOf } from '../presets';
import { startChild } from '../process/child';
import type { ShardNumber } from './shard-file';

type FolderChoices =
  'folder' | 'preset' | 'modelFolder' | 'include' | 'exclude' | 'confined' | 'ffmpeg' | 'gpu';

export interface EmbedOptions extends ShardNumber, Pick<EngineOptions, FolderChoices> {
  /** The directory that all the shards are written to. */
  out: string;
  /** By default, those that the scheduler has given the task. */
  cores?: number;
}

export interface EmbedResult extends ShardNumber {
  path: string;
  /** How many have their vectors in it. */
  items: number;
  /** What was left out, and why. */
  problems: Problem[];
  gpu?: GpuStatus;
}

export type EmbedProgress = (done: number, total: number) => void;

/** Not every scheduler binds a task to its cores. Spark and PBS set the last of these. */
const CORE_VARIABLES = ['SLURM_CPUS_PER_TASK', 'SLURM_CPUS_ON_NODE', 'OMP_NUM_THREADS'];

function coresGiven(): number {
  const told = CORE_VARIABLES.map((name) => Number.parseInt(process.env[name] ?? '', 10));
  return Math.min(availableParallelism(), told.find((cores) => cores > 0) ?? Number.POSITIVE_INFINITY);
}

const MOST_SHARDS = 100_000;

function checkOptions({ folder, shard, shards }: EmbedOptions): void {
  if (shards < 1 || shards > MOST_SHARDS)
    throw new Error(`The number of shards must be from 1 to ${MOST_SHARDS.toLocaleString('en')}.`);
  if (shard >= shards)
    throw new Error(`There is no shard ${shard} of ${shards}: they count from 0 to ${shards - 1}.`);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`There is no folder ${folder}.`);
}

/** Over NFS, a lock's renewal may take a minute to show. */
const STALE_LOCK_MILLISECONDS = 90_000;

/** Of the tasks that share a model cache, one fetches and builds a model while the others wait. */
async function inTurn(id: ModelId, find: () => Promise<ModelState>) {
  makeDirectory(modelsDirectory());
  const { waitForLock } = await import('../../models/lock');
  const release = await waitForLock(join(modelsDirectory(), id), { stale: STALE_LOCK_MILLISECONDS });
  return find().finally(release);
}

/** `provide` gets a model that is not built yet. No shard is made without one, since it could not be used. */
export async function embedShard(
  options: EmbedOptions,
  provide: (id: ModelId) => Promise<ModelState>,
  progress: EmbedProgress,
): Promise<EmbedResult> {
  checkOptions(options);
  const models = new Map<ModelId | undefined, PreparedModel>();
  for (const id of modelsOf(options)) {
    const found = await (preparedModel(id, options) ? findModel(id, options) : inTurn(id, () => provide(id)));
    if (found.state === 'unavailable') throw new Error(found.message);
    if (found.state === 'absent')
      throw new Error(`The ${describeDownload(id).title} is neither downloaded nor in a model folder.`);
    models.set(id, found.model);
  }
  const { models: pictureModels, meaningModel } = presetOf(options);
  const { folder, out, cores = coresGiven() } = options;
  const child = startChild<IndexerProcess>('indexer', { progress });
  return child.call
    .embed({
      ...options,
      folder: resolve(folder),
      out: resolve(out),
      cores,
      config: featuresWith(options, models.get(pictureModels[0])),
      meaningModel: models.get(meaningModel),
    })
    .finally(child.kill);
}
