/** What `dependencies` needs on a platform, by the lock file. */
import { execSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

interface Locked {
  dev?: boolean;
  os?: string[];
  cpu?: string[];
}

function isNeeded(path: string, locked: Locked, target: string): boolean {
  const [os, cpu] = target.split('-');
  // On Linux, native sharp clashes with the glib that Electron loads, and sharp falls back on WebAssembly
  // when it is absent: https://sharp.pixelplumbing.com/install#electron-and-linux
  if (/\/(@img\/sharp-wasm32|@emnapi\/runtime|tslib)$/.test(path)) return os === 'linux';
  if (/\/@img\/sharp-(libvips-)?linux/.test(path)) return false;
  // It holds the C++ headers for compiling lmdb.
  if (path.endsWith('/node-addon-api')) return false;
  // Only the JPEG XL encoder uses it.
  if (path.endsWith('/wasm-feature-detect')) return false;
  // The Linux builds of VS Code that get a VSIX use glibc.
  if (/\/xattr-.*-musl$/.test(path)) return false;
  return !locked.dev && (locked.os?.includes(os) ?? true) && (locked.cpu?.includes(cpu) ?? true);
}

export function dependenciesOn(target: string): string[] {
  const { packages }: { packages: Record<string, Locked> } = JSON.parse(
    readFileSync('package-lock.json', 'utf8'),
  );
  return Object.keys(packages).filter((path) => path !== '' && isNeeded(path, packages[path], target));
}

/** Has npm install another platform's packages in `directory`. It checks them against the lock file's hashes. */
export function fetchDependencies(target: string, directory: string): void {
  const [os, cpu] = target.split('-');
  for (const file of ['package.json', 'package-lock.json']) cpSync(file, join(directory, file));
  execSync(`npm ci --os=${os} --cpu=${cpu} --omit=dev --ignore-scripts --no-audit --loglevel=error`, {
    cwd: directory,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
}
