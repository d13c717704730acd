import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

export const CLI = join(__dirname, '..', 'dist', 'cli.js');

/** Runs the built command line, and gives the rows of its JSON output. */
export function runCli<Row>(args: string[]): Row[] {
  const command = [CLI, ...args, '--json'];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, {
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  // A batch that was refused for some files exits with 1, and warns of each.
  if (status !== 0 && (/^error:/m.test(stderr) || !/^warning:/m.test(stderr))) throw new Error(stderr);
  return stdout
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}
