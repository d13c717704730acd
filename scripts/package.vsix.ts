/** Lays out the built extension for this platform in a directory of its own, and packs that as a VSIX. */
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { createVSIX } from '@vscode/vsce';
import manifest from '../package.json';
import { copyRuntime } from './package.runtime';

const TARGET = `${process.platform}-${process.arch === 'arm' ? 'armhf' : process.arch}`;
export const VSIX_NAME = `${manifest.name}-${TARGET}-${manifest.version}.vsix`;

const OWN_FILES = /^(dist|media|README\.md|CHANGELOG\.md|LICENSE|\.vscodeignore)$/;
const PLATFORMS = ['darwin', 'linux', 'win32'];

// On Linux, native sharp clashes with the glib that Electron loads, and sharp falls back on WebAssembly
// when it is absent: https://sharp.pixelplumbing.com/install#electron-and-linux
const UNUSED_SHARP = process.platform === 'linux' ? /@img\/sharp-(libvips-)?linux/ : /@img\/sharp-wasm32/;

/** The installed packages that `dependencies` needs, directly or not: the lock file marks all others `dev`. */
function runtimePackages(): string[] {
  const lock: { packages: Record<string, { dev?: boolean }> } = JSON.parse(
    readFileSync('package-lock.json', 'utf8'),
  );
  return Object.entries(lock.packages)
    .filter(([path, { dev }]) => path !== '' && !dev && existsSync(path) && !UNUSED_SHARP.test(path))
    .map(([path]) => path);
}

/** ONNX Runtime holds every platform's binaries, in directories named `<platform>/<architecture>`. */
function isForAnotherPlatform(path: string): boolean {
  const holdsBinaries = PLATFORMS.includes(basename(dirname(path))) && /^(x64|arm64)$/.test(basename(path));
  return holdsBinaries && !path.endsWith(join(process.platform, process.arch));
}

export function layOutExtension(directory: string): void {
  for (const path of readdirSync('.').filter((name) => OWN_FILES.test(name))) {
    cpSync(path, join(directory, path), { recursive: true });
  }
  // vsce leaves out a top-level node_modules unless npm vouches for it, which it does not for a pruned one.
  for (const path of runtimePackages()) {
    cpSync(path, join(directory, 'dist', path), {
      recursive: true,
      filter: (source) => basename(source) !== 'node_modules',
    });
  }
  copyRuntime(directory, (source) => !isForAnotherPlatform(source));
  const shipped = {
    ...manifest,
    bin: undefined,
    files: undefined,
    scripts: undefined,
    devDependencies: undefined,
  };
  writeFileSync(join(directory, 'package.json'), JSON.stringify(shipped, null, 2));
}

export function packExtension(directory: string, vsix: string): Promise<void> {
  return createVSIX({
    cwd: directory,
    packagePath: vsix,
    target: TARGET,
    dependencies: false,
    // With no repository URL, the README's links have nothing to be made absolute against.
    allowMissingRepository: true,
    rewriteRelativeLinks: false,
  });
}
