import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll } from 'vitest';
import { drawPicture } from '../fixtures/pictures';

const CLI = resolve('dist/cli.js');

/** A directory for the calling test file, with a store of its own, and the built CLI run from there. */
export function sandbox() {
  const root = mkdtempSync(join(tmpdir(), 'captionwalk-cli-'));
  const store = join(root, 'store');
  afterAll(() => rmSync(root, { recursive: true, force: true }));

  const startProgram = (cli: string, args: string[], detached = false) =>
    spawn(process.execPath, [cli, ...args, '--store', store], { cwd: root, detached });
  const start = (...args: string[]) => startProgram(CLI, args);
  /** In a process group of its own, so that one signal reaches its children too. */
  const startGroup = (...args: string[]) => startProgram(CLI, args, true);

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

  /** Pictures `0.png` and on, each with its caption in `0.txt` and on, unless that is `null`. */
  async function makeFolder(name: string, captions: (string | Buffer | null)[]) {
    const picture = await drawPicture('sun', 1);
    mkdirSync(join(root, name));
    for (const [index, caption] of captions.entries()) {
      writeFileSync(join(root, name, `${index}.png`), picture);
      if (caption !== null) writeFileSync(join(root, name, `${index}.txt`), caption);
    }
  }

  /** The text of every file in a folder that is no picture, by name. */
  function textsIn(name: string) {
    const files = readdirSync(join(root, name)).filter((file) => !file.endsWith('.png'));
    return Object.fromEntries(files.map((file) => [file, readFileSync(join(root, name, file), 'utf8')]));
  }

  return { root, store, start, startGroup, run, json, makeFolder, textsIn };
}
