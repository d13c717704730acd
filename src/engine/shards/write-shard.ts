/** Embeds one shard of a folder. It opens no store, so any number of machines may do so at once. */
import { availableParallelism } from 'node:os';
import { byFile } from '../../captions/entry';
import { cacheKeysOf, type FeatureConfig } from '../../collection/feature-config';
import { encodeMeaning } from '../../collection/meaning-table';
import { entryOf } from '../../models/registry';
import { isVisual } from '../../protocol/file-kinds';
import type { PreparedModel } from '../../protocol/models';
import { reasonOf, stampOf, statFile } from '../../scan/files';
import { Gpu } from '../gpu/gpu';
import { ExtractorPool } from '../indexer/extractor-pool';
import { processesForMeanings } from '../indexer/meaning-calls';
import type { EmbedOptions, EmbedProgress, EmbedResult } from './embed';
import { SHARD_FORMAT, type ShardItem } from './shard-file';
import { ShardWriter } from './shard-writer';
import { listShare } from './share';

const EXAMPLES = 16;
/** So many failures of a process or a model, if they also outnumber the successes, are not the pictures' fault. */
const MOST_FAILURES = 10;

export interface ShardTask extends EmbedOptions {
  cores: number;
  config: FeatureConfig;
  meaningModel?: PreparedModel;
}

export async function writeShard(options: ShardTask, progress: EmbedProgress): Promise<EmbedResult> {
  const { folder, shard, shards, ffmpeg, cores, config, meaningModel, preset = 'default' } = options;
  const { files, problems } = listShare(options);
  const writer = new ShardWriter(options.out, {
    format: SHARD_FORMAT,
    shard,
    shards,
    preset,
    keys: cacheKeysOf(config),
    meaningKey: meaningModel?.cacheKey,
    examples: files.filter((_, place) => place % Math.ceil(files.length / EXAMPLES) === 0),
  });
  process.once('exit', () => writer.discard());
  const size = meaningModel ? Math.min(cores, processesForMeanings()) : cores;
  const gpu = options.gpu ? new Gpu() : undefined;
  const pool = new ExtractorPool(() => false, false, size, gpu);
  const tools = { regional: config.regional, model: config.model, ffmpeg };
  const count = { done: 0, items: 0, failures: 0 };

  const skip = (file: string, message: string) => void problems.push({ path: file, message });
  function fail(file: string, message: string): undefined {
    if (++count.failures >= MOST_FAILURES && count.failures > count.items)
      throw new Error(`Most files fail, such as ${file}: ${message} The task may have too little memory.`);
    return skip(file, message);
  }

  async function embedItem(file: string): Promise<ShardItem | undefined> {
    const path = `${folder}/${file}`;
    let stamp: string;
    try {
      // Taken first, so that a file that changes meanwhile is not mistaken for the one that was read.
      stamp = stampOf(statFile(path));
    } catch (error) {
      return skip(file, reasonOf(error));
    }
    const extraction = await pool
      .run((extractor) => extractor.extract(path, tools, false))
      .catch((error) => fail(file, reasonOf(error)));
    if (!extraction) return undefined;
    if ('fault' in extraction) return skip(file, extraction.fault);
    const item = { file, stamp, content: extraction.content, description: extraction.description ?? {} };
    if (!meaningModel || !isVisual(file)) return item;
    return pool
      .run((extractor) => extractor.embedFile(path, { model: meaningModel, ffmpeg }, false))
      .then(
        (seen) => (seen?.content === item.content ? { ...item, meaning: encodeMeaning(seen.meaning) } : item),
        (error) => fail(file, `The ${entryOf(meaningModel.id).title} stopped. ${reasonOf(error)}`),
      );
  }

  const waiting = files.values();
  async function lane(): Promise<void> {
    for (const file of waiting) {
      const item = await embedItem(file);
      if (item) {
        writer.add(item);
        count.items++;
      }
      progress(++count.done, files.length);
    }
  }

  try {
    // A process with a second picture at hand decodes it on another core, which may not be ours.
    await Promise.all(Array.from({ length: size * (cores < availableParallelism() ? 1 : 2) }, lane));
    writer.finish();
  } finally {
    writer.discard();
    gpu?.close();
    await pool.close();
  }
  return {
    shard,
    shards,
    path: writer.path,
    items: count.items,
    gpu: gpu?.status,
    problems: problems.map((problem) => ({ file: problem.path, ...problem })).sort(byFile),
  };
}
