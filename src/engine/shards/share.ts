import { hash } from 'node:crypto';
import type { FileProblem } from '../../scan/files';
import { FolderTree } from '../../scan/folder-tree';
import { isDrawing } from '../../scan/pairing/file-names';
import { pair } from '../../scan/pairing/pairing';
import { childOf, type ScopeOptions } from '../../scan/scope';
import type { ShardNumber } from './shard-file';

/** It depends on the file's path within the folder alone, however the file system composes its accents. */
export const shardOf = (file: string, shards: number) =>
  hash('sha256', file.normalize(), 'buffer').readUIntBE(0, 6) % shards;

/** The pictures, sounds and clips of one shard. Directories are listed, and no caption is read. */
export function listShare(options: ScopeOptions & ShardNumber): { files: string[]; problems: FileProblem[] } {
  const tree = new FolderTree(options);
  const files: string[] = [];
  for (const { directory, names } of tree.list('')) {
    for (const [name, { sidecars }] of pair(names)) {
      const file = childOf(directory, name);
      // Most drawings without a caption are icons, and no items.
      if (isDrawing(name) && sidecars.length === 0) continue;
      if (shardOf(file, options.shards) === options.shard && tree.scope.takes(file)) files.push(file);
    }
  }
  const problems = tree.problems();
  const unlisted = problems.find(({ path }) => path === '');
  if (unlisted) throw new Error(`${options.folder}: ${unlisted.message}`);
  return { files: files.sort(), problems };
}
