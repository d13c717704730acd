/** A second extension, which shares the extension host and notes whenever its main thread was held up. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

interface Stall {
  /** When it ended, by `Date.now()`. */
  end: number;
  /** In milliseconds: between two ticks of a 4 ms timer, and how much of that the thread spent computing. */
  wall: number;
  cpu: number;
}

const MANIFEST = {
  name: 'stalls',
  publisher: 'bench',
  version: '1.0.0',
  engines: { vscode: '^1.0.0' },
  main: 'stalls.js',
  activationEvents: ['*'],
};

const source = (log: string) => `exports.activate = () => {
  const log = require('node:fs').createWriteStream(${JSON.stringify(log)}, { flags: 'a' });
  const look = () => {
    const { user, system } = process.threadCpuUsage();
    return { wall: performance.now(), cpu: (user + system) / 1000 };
  };
  let last = look();
  setInterval(() => {
    const now = look();
    const stall = { end: Date.now(), wall: now.wall - last.wall, cpu: now.cpu - last.cpu };
    if (stall.wall > 8) log.write(JSON.stringify(stall) + '\\n');
    last = now;
  }, 4);
};`;

/** Call it before the editor first starts. Returns a function that gives the longest stall since a time. */
export function watchStalls(extensions: string): (since: number) => Omit<Stall, 'end'> | undefined {
  const directory = join(extensions, 'bench.stalls-1.0.0');
  const log = join(directory, 'stalls.jsonl');
  mkdirSync(directory, { recursive: true });
  writeFileSync(join(directory, 'package.json'), JSON.stringify(MANIFEST));
  writeFileSync(join(directory, MANIFEST.main), source(log));
  return (since) => {
    if (!existsSync(log)) throw new Error('The extension that watches for stalls did not start.');
    const lines = readFileSync(log, 'utf8').split('\n').slice(0, -1);
    const stalls = lines.map((line): Stall => JSON.parse(line)).filter(({ end }) => end >= since);
    const longest = (kind: 'wall' | 'cpu') => stalls.reduce((most, stall) => Math.max(most, stall[kind]), 0);
    return stalls.length > 0 ? { wall: longest('wall'), cpu: longest('cpu') } : undefined;
  };
}
