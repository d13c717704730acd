import { statSync } from 'node:fs';
import { findFfmpeg } from '../../features/ffmpeg/find';
import { stampOf } from '../../scan/files';

const CHECK_MILLISECONDS = 2000;

/** The items that cannot be looked at without ffmpeg. They are handed back when it is installed or replaced. */
export class FfmpegWait {
  private readonly files = new Set<string>();
  private timer?: NodeJS.Timeout;
  private seen?: string;

  constructor(
    private readonly named: string | undefined,
    private readonly retry: (files: string[]) => void,
  ) {}

  get size(): number {
    return this.files.size;
  }

  has(file: string): boolean {
    return this.files.has(file);
  }

  add(file: string): void {
    this.files.add(file);
    this.timer ??= setInterval(() => this.check(), CHECK_MILLISECONDS).unref();
  }

  delete(file: string): void {
    this.files.delete(file);
  }

  private check(): void {
    const path = findFfmpeg(this.named);
    const stats = path && statSync(path, { throwIfNoEntry: false });
    const found = stats && `${path} ${stampOf(stats)}`;
    if (found && found !== this.seen) this.retry([...this.files]);
    this.seen = found;
    if (this.files.size > 0) return;
    clearInterval(this.timer);
    this.timer = undefined;
  }
}
