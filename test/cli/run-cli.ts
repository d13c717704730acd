import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll } from 'vitest';

const CLI = resolve('dist/cli.js');

/** A directory for the calling test file, with a store of its own, and the built CLI run from there. */
export function sandbox() {
  const root = mkdtempSync(join(tmpdir(), 'captionwalk-cli-'));
  const store = join(root, 'store');
  afterAll(() => rmSync(root, { recursive: true, force: true }));

  const startProgram = (cli: string, args: string[]) =>
    spawn(process.execPath, [cli, ...args, '--store', store], { cwd: root });
  const start = (...args: string[]) => startProgram(CLI, args);

  async function run(args: string[], input = '', cli = CLI) {
    const child = startProgram(cli, args);
    child.stdin.end(input);
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    return { stdout, stderr, status };
  }

  async function json(args: string[], input = '', cli = CLI) {
    const result = await run([...args, '--json'], input, cli);
    const rows = result.stdout
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
    return { ...result, rows };
  }

  return { root, store, start, run, json };
}
