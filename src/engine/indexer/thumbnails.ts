import { availableParallelism } from 'node:os';
import { mediumOf } from '../../protocol/file-kinds';
import { reasonOf, stampOf, statFile } from '../../scan/files';
import type { Cache, StoreTable } from '../../store/index';

/** The sides that are cached. One in between is shrunk from the next above, and a larger one from the file. */
const STEPS = [128, 256, 384, 512];

type Shrink = (source: string | Uint8Array, size: number) => Promise<Uint8Array>;

/** Small pictures, made once. The newest request goes first, since the others may have scrolled out of view. */
export class Thumbnails {
  private readonly stored: StoreTable<[stamp: string, bytes: Uint8Array]>;
  private readonly making = new Map<string, { result: Promise<Uint8Array>; start(): void }>();
  /** The newest last. */
  private readonly waiting: (() => void)[] = [];
  private free = availableParallelism() + 1;

  constructor(
    cache: Cache,
    private readonly shrink: Shrink,
  ) {
    this.stored = cache.table('thumbnails');
  }

  async of(path: string, size: number): Promise<Uint8Array> {
    try {
      const stamp = stampOf(statFile(path));
      // A document's page is a drawing, which is quick to make and cannot be shrunk.
      const step = mediumOf(path) === 'document' ? undefined : STEPS.find((side) => side >= size);
      const name = (side: number) => `${side} ${stamp} ${path}`;
      if (!step) return await this.once(name(size), () => this.shrink(path, size), true);
      const known = this.stored.get(`${step} ${path}`);
      const bytes =
        known?.[0] === stamp
          ? known[1]
          : await this.once(name(step), async () => {
              const made = await this.shrink(path, step);
              void this.stored.put(`${step} ${path}`, [stamp, made]);
              return made;
            });
      return step === size ? bytes : await this.once(name(size), () => this.shrink(bytes, size), !known);
    } catch (error) {
      throw new Error(reasonOf(error));
    }
  }

  private once(key: string, make: () => Promise<Uint8Array>, atOnce = false): Promise<Uint8Array> {
    const job = this.making.get(key);
    if (job) {
      const place = this.waiting.lastIndexOf(job.start);
      if (place >= 0) this.waiting.push(...this.waiting.splice(place, 1));
      return job.result;
    }
    let start = () => {};
    const started = new Promise<void>((resolve) => {
      start = () => {
        this.free--;
        resolve();
      };
    });
    const result = started.then(make).finally(() => {
      this.making.delete(key);
      this.free++;
      this.feed();
    });
    this.making.set(key, { result, start });
    if (atOnce) start();
    else this.waiting.push(start);
    this.feed();
    return result;
  }

  private feed(): void {
    while (this.free > 0 && this.waiting.length > 0) this.waiting.pop()?.();
  }
}
