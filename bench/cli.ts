import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

export const CLI = join(__dirname, '..', 'dist', 'cli.js');

/** Runs the built command line, and gives the rows of its JSON output. */
export function runCli<Row>(args: string[]): Row[] {
  const command = [CLI, ...args, '--json'];
  const output = execFileSync(process.execPath, command, {
    encoding: 'utf8',
    stdio: 'pipe',
    maxBuffer: Infinity,
  });
  return output
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}
