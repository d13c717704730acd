import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { buildSync } from 'esbuild';
import { onTestFinished } from 'vitest';

export function scratchDirectory() {
  const directory = realpathSync.native(mkdtempSync(join(tmpdir(), 'captionwalk-')));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

/** Bundles the body of an async function that sees `fs`, `args` and the exports of the named folders of `src`. */
export function program(body: string, folders = ['store']) {
  const outfile = join(scratchDirectory(), 'program.cjs');
  const contents = `
    const fs = require('node:fs');
    const args = process.argv.slice(2);
    ${folders.map((folder) => `Object.assign(globalThis, require('./src/${folder}'));`).join('')}
    (async () => { ${body} })();`;
  buildSync({
    stdin: { contents, resolveDir: resolve('.') },
    outfile,
    bundle: true,
    platform: 'node',
    external: ['@napi-rs/xattr', 'lmdb'],
  });
  return outfile;
}

export function start(args: string[], command = process.execPath) {
  const child = spawn(command, args, { env: { ...process.env, NODE_PATH: resolve('node_modules') } });
  onTestFinished(() => void child.kill('SIGKILL'));
  let output = '';
  child.stdout.on('data', (chunk) => {
    output += chunk;
  });
  let errors = '';
  child.stderr.on('data', (chunk) => {
    errors += chunk;
  });
  const ended = once(child, 'close').then(([status, signal]) => ({
    status,
    signal,
    output: output.trim(),
    errors,
  }));
  return { child, ended };
}
