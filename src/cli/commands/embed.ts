import { InvalidArgumentError } from 'commander';
import { findModel } from '../../engine/model';
import { type EmbedResult, embedShard } from '../../engine/shards/embed';
import type { ShardNumber } from '../../engine/shards/shard-file';
import { fetchWithBar } from '../model-download';
import { type FolderOptions, folderCommand, positiveInteger } from '../options';
import { type OutputColumn, printRows, tellProblems, terminalBar, warnOnce } from '../output';

function shardNumber(typed: string): ShardNumber {
  const [, shard, shards] = /^(\d+)\/(\d+)$/.exec(typed) ?? [];
  if (!shards) throw new InvalidArgumentError('Give I/N, such as 0/16 for the first of 16 shards.');
  return { shard: Number(shard), shards: Number(shards) };
}

function directory(typed: string): string {
  // An unset shell variable must not stand for the current directory.
  if (typed === '') throw new InvalidArgumentError('Name a directory.');
  return typed;
}

const COLUMNS: OutputColumn<EmbedResult>[] = [
  { heading: 'Shard', cell: ({ shard, shards }) => `${shard}/${shards}` },
  { heading: 'Items', cell: ({ items }) => items, align: 'right' },
  { heading: 'Problems', cell: ({ problems }) => problems.length, align: 'right' },
  { heading: 'File', cell: ({ path }) => path },
];

export const embedCommand = folderCommand('embed', 'write one shard of the vectors, for index --vectors', [
  'captionwalk embed photos --shard 0/16 --out shards',
])
  .requiredOption('--shard <i/n>', 'which share of the folder, from 0 to n-1', shardNumber)
  .requiredOption('--out <dir>', 'where all the shards go', directory)
  .option('--cores <n>', 'how many cores to use (default: those that the task was given)', positiveInteger)
  .action(async (folder: string, given: FolderOptions & { shard: ShardNumber; out: string }) => {
    const { shard, model: modelFolder, vectors, ...options } = given;
    if (vectors) throw new Error('embed makes vectors, and takes none. Name their directory with --out.');
    const bar = terminalBar('embedding {bar} {value}/{total}, {duration_formatted}');
    const result = await embedShard(
      { ...options, ...shard, folder, modelFolder },
      (id) => (modelFolder ? findModel(id, { modelFolder }) : fetchWithBar(id)),
      (done, total) => (bar.isActive ? bar.update(done) : bar.start(total, done)),
    ).finally(() => bar.stop());
    await printRows([result], options, COLUMNS);
    tellProblems(result.problems);
    warnOnce(result.gpu?.messages);
  });
