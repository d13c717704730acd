import { printTable } from './markdown';

interface Timing {
  wall: number;
  /** Of all this process's threads, and of no child process. */
  processor: number;
}

/** Times calls by name, in milliseconds. */
export class Stopwatch {
  private readonly timings = new Map<string, Timing[]>();

  async time<Result>(calls: string[], run: () => Promise<Result>): Promise<Result> {
    const [start, used] = [performance.now(), process.cpuUsage()];
    const result = await run();
    const { user, system } = process.cpuUsage(used);
    const timing = { wall: performance.now() - start, processor: (user + system) / 1000 };
    for (const call of calls) this.timings.get(call)?.push(timing) ?? this.timings.set(call, [timing]);
    return result;
  }

  async each<Input>(call: string, inputs: Input[], run: (input: Input) => Promise<unknown>): Promise<void> {
    for (const input of inputs) await this.time([call], () => run(input));
  }

  timingsOf(call: string): Timing[] {
    return this.timings.get(call) ?? [];
  }

  /** `targets` are in milliseconds, by call. */
  print(title: string, targets?: Record<string, number>): void {
    const quantile = (heading: string, clock: keyof Timing, share: number) => ({
      heading,
      align: 'right' as const,
      cell: ([, timings]: [string, Timing[]]) =>
        Float64Array.from(timings, (timing) => timing[clock])
          .sort()
          [Math.ceil(share * timings.length) - 1].toFixed(1),
    });
    const target = { heading: 'Target', cell: ([call]: [string, Timing[]]) => targets?.[call] ?? '' };
    printTable(
      title,
      [
        { heading: 'Call', cell: ([call]) => call },
        { heading: 'Calls', align: 'right', cell: ([, timings]) => timings.length },
        { heading: 'First', align: 'right', cell: ([, [first]]) => first.wall.toFixed(1) },
        quantile('Median', 'wall', 0.5),
        quantile('p95', 'wall', 0.95),
        quantile('Processor, median', 'processor', 0.5),
        quantile('Processor, p95', 'processor', 0.95),
        ...(targets ? [{ ...target, align: 'right' as const }] : []),
      ],
      [...this.timings],
    );
  }
}
