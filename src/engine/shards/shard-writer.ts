import { randomUUID } from 'node:crypto';
import { closeSync, fsyncSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeDirectory } from '../../store/make-directory';
import { sweep } from '../../store/sweep';
import { END_MARK, frameOf, type ShardHeader, type ShardItem, shardName } from './shard-file';

const BLOCK_ITEMS = 128;

/** Writes a shard under a hidden name of its own, so that neither a killed task nor a twin leaves half of one. */
export class ShardWriter {
  readonly path: string;
  private readonly draft: string;
  private readonly file: number;
  private readonly block: ShardItem[] = [];
  private readonly began = Date.now();

  constructor(
    private readonly directory: string,
    private readonly header: ShardHeader,
  ) {
    this.path = join(directory, shardName(header));
    this.draft = join(directory, `.${shardName(header)}.${randomUUID()}`);
    this.file = this.explained(() => {
      makeDirectory(directory);
      return openSync(this.draft, 'wx');
    });
    this.write(frameOf(header));
  }

  add(item: ShardItem): void {
    if (this.block.push(item) === BLOCK_ITEMS) this.write(frameOf(this.block.splice(0)));
  }

  finish(): void {
    this.write(Buffer.concat([frameOf(this.block), END_MARK]));
    this.explained(() => {
      fsyncSync(this.file);
      closeSync(this.file);
      renameSync(this.draft, this.path);
    });
    // A draft of this shard that has not been touched since we began is a killed task's.
    sweep(this.directory, Date.now() - this.began, new RegExp(`^\\.${shardName(this.header)}\\.`));
  }

  discard(): void {
    rmSync(this.draft, { force: true });
  }

  private write(bytes: Buffer): void {
    this.explained(() => writeFileSync(this.file, bytes));
  }

  private explained<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (cause) {
      const [reason] = (cause as Error).message.split(',');
      throw new Error(`The shard cannot be written in ${this.directory} (${reason}).`, { cause });
    }
  }
}
