import { messageOf } from '../../src/protocol/wording';
import { printTable } from '../markdown';

/** Gives the milliseconds that one use took. */
export type Use = (turn: number) => Promise<number>;
/** Times a feature for one size, and prints the result. A failure costs its own cell alone. */
export type Measure = (feature: string, use: Use, turns?: number) => Promise<'timed' | 'failed' | 'skipped'>;

export interface Bounds {
  /** In seconds, for each use. */
  limit: number;
  /** Features whose names start with one of these are left out. */
  skip: string[];
  /** If given, so are those whose names start with none of these. */
  only?: string[];
}

const OVERDUE = new Error('overdue');

export const figure = (value: number) =>
  value.toLocaleString('en', { maximumFractionDigits: value < 10 ? 1 : 0 });

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function within<T>(seconds: number, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(reject, seconds * 1000, OVERDUE);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** A table of features by sizes. */
export class Sheet {
  private readonly rows = new Map<string, Map<number, string>>();

  constructor(private readonly title: string) {}

  set(feature: string, count: number, cell: string): void {
    this.rows.set(feature, (this.rows.get(feature) ?? new Map()).set(count, cell));
  }

  measurer(count: number, { limit, skip, only = [''] }: Bounds): Measure {
    async function cellOf(use: Use, turns: number): Promise<string> {
      const times: number[] = [];
      for (let turn = 0; turn < turns; turn++) times.push(await within(limit, use(turn)));
      const later = times.slice(1).sort((a, b) => a - b);
      return figure(times[0]) + (later.length > 0 ? ` (${figure(later[later.length >> 1])})` : '');
    }
    return async (feature, use, turns = 1) => {
      const isNamed = (name: string) => feature.startsWith(name);
      if (skip.some(isNamed) || !only.some(isNamed)) return 'skipped';
      let hasFailed = false;
      const cell = await cellOf(use, turns).catch((error) => {
        hasFailed = true;
        if (error === OVERDUE) return `over ${figure(limit * 1000)}`;
        console.log(`  ${messageOf(error).split('\n')[0]}`);
        return 'failed';
      });
      this.set(feature, count, cell);
      console.log(`  ${feature}: ${cell}`);
      return hasFailed ? 'failed' : 'timed';
    };
  }

  print(counts: number[]): void {
    if (this.rows.size === 0) return;
    printTable(
      this.title,
      [
        { heading: 'Feature', cell: ([feature]) => feature },
        ...counts.map((count) => ({
          heading: figure(count),
          align: 'right' as const,
          cell: ([, cells]: [string, Map<number, string>]) => cells.get(count) ?? '',
        })),
      ],
      [...this.rows],
    );
  }
}
