/** Finds the shards that `embed` wrote, and says what keeps them from being used together. */
import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { groupBy } from '../../captions/grouping';
import { cacheKeysOf, type FeatureConfig } from '../../collection/feature-config';
import type { EngineOptions } from '../../protocol/engine';
import type { ModelState } from '../model';
import { headerOf, isShardName, SHARD_FORMAT, type ShardHeader } from './shard-file';

/** The paths of our own shards at the option `vectors`, which is their directory or one of them. */
export function shardsAt(vectors: EngineOptions['vectors']): string[] {
  const stats = vectors && statSync(vectors, { throwIfNoEntry: false });
  if (!stats) return [];
  const paths = stats.isDirectory() ? readdirSync(vectors).map((name) => join(vectors, name)) : [vectors];
  return paths
    .filter((path) => isShardName(basename(path)))
    .map((path) => resolve(path))
    .sort();
}

/** As Slurm's `--array` takes them: `2,5-7`. */
function ranges(numbers: number[]): string {
  const runs = groupBy(numbers.toSorted((a, b) => a - b).entries(), ([place, number]) => number - place);
  return [...runs.values()]
    .map((run) => (run.length > 1 ? `${run[0][1]}-${run[run.length - 1][1]}` : run[0][1]))
    .join();
}

const named = (numbers: number[]) => `${numbers.length > 1 ? 'shards' : 'shard'} ${ranges(numbers)}`;

function checkWhole(directory: string, headers: ShardHeader[]): void {
  const splits = [...new Set(headers.map(({ shards }) => shards))].sort((a, b) => a - b);
  if (splits.length > 1)
    throw new Error(
      `${directory} mixes shards of ${splits.join(' and of ')}. Keep only those of one job in it.`,
    );
  const present = new Set(headers.map(({ shard }) => shard));
  const [shards] = splits;
  const missing = Array.from({ length: shards }, (_, shard) => shard).filter((shard) => !present.has(shard));
  if (missing.length > 0)
    throw new Error(
      `${directory} is missing ${named(missing)} of ${shards}. Run "captionwalk embed" again with --shard ${missing[0]}/${shards}${missing.length > 1 ? ' and the others' : ''}.`,
    );
}

/** Throws unless the shards are all of one job, and hold what these models would give. */
export function checkShards(
  { vectors, folder, preset = 'default' }: EngineOptions,
  config: FeatureConfig,
  meaningModel?: ModelState,
): void {
  const headers = shardsAt(vectors).map(headerOf);
  checkWhole(String(vectors), headers);
  const subjectOf = (some: ShardHeader[]) =>
    `In ${vectors}, ${named(some.map(({ shard }) => shard))} of ${some[0].shards}`;
  const keys = cacheKeysOf(config);
  const fits = (header: ShardHeader) =>
    header.format === SHARD_FORMAT &&
    // Documents are in no shard.
    (['picture', 'clip', 'sound'] as const).every((medium) => header.keys[medium] === keys[medium]) &&
    (meaningModel?.state !== 'ready' || header.meaningKey === meaningModel.model.cacheKey);
  const unfit = headers.filter((header) => !fits(header));
  if (unfit.length > 0) {
    const subject = subjectOf(unfit);
    throw new Error(
      unfit[0].preset === preset
        ? `${subject} came from another version of the models or of Captionwalk. Embed again with this one.`
        : `${subject} came from the ${unfit[0].preset} preset, and not from ${preset}. Use one preset for both steps.`,
    );
  }
  const foreign = headers.filter(
    ({ examples }) => examples.length > 0 && !examples.some((file) => existsSync(join(folder, file))),
  );
  if (foreign.length > 0)
    throw new Error(
      `${subjectOf(foreign)} came from another folder: ${folder} has no ${foreign[0].examples[0]}. Name the same folder in both steps.`,
    );
}
