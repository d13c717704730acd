/** Lays out the built extension for a platform in a directory of its own, and packs that as a VSIX. */
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { createVSIX } from '@vscode/vsce';
import manifest from '../package.json';
import { dependenciesOn, fetchDependencies } from './package.dependencies';
import { carriedPackages, copyPackage } from './package.natives';
import { bundledPackages, writeNotices } from './package.notices';
import { THIS_TARGET } from './package.targets';

export const vsixName = (target = THIS_TARGET) => `${manifest.name}-${target}-${manifest.version}.vsix`;

const LEFT_OUT = /^(cli\.js|bundled\.json|types|node_modules|marketplace\.md|screenshot\.png)$|\.map$/;
const isShipped = (path: string) => !LEFT_OUT.test(basename(path));

/** They go in dist/node_modules: vsce leaves out a top-level node_modules that has been pruned. */
function layOutPackages(directory: string, target: string): void {
  const paths = [...dependenciesOn(target), ...carriedPackages(target)];
  const fetched = mkdtempSync(join(tmpdir(), 'captionwalk-fetched-'));
  try {
    if (!paths.every(existsSync)) fetchDependencies(target, fetched);
    const projectOf = (path: string) => (existsSync(path) ? '.' : fetched);
    for (const path of paths) copyPackage(projectOf(path), path, directory, target);
    writeNotices(directory, [
      ...bundledPackages(isShipped),
      ...paths.map((path) => join(projectOf(path), path)),
    ]);
  } finally {
    rmSync(fetched, { recursive: true, force: true });
  }
}

export function layOutExtension(directory: string, target = THIS_TARGET): void {
  for (const path of ['dist', 'media', 'LICENSE']) {
    cpSync(path, join(directory, path), { recursive: true, filter: isShipped });
  }
  layOutPackages(directory, target);
  // The manifest names no repository, so relative links would lead nowhere on the extension's page.
  cpSync('media/marketplace.md', join(directory, 'README.md'));
  const changes = readFileSync('CHANGELOG.md', 'utf8').replace(/\[([^\]]+)\]\((?!https:)[^)]+\)/g, '$1');
  writeFileSync(join(directory, 'CHANGELOG.md'), changes);
  const {
    bin,
    types,
    exports,
    scripts,
    dependencies,
    optionalDependencies,
    devDependencies,
    allowScripts,
    ...shipped
  } = manifest;
  const files = readdirSync(directory);
  writeFileSync(join(directory, 'package.json'), JSON.stringify({ ...shipped, files }, null, 2));
}

export function packExtension(directory: string, vsix: string, target = THIS_TARGET): Promise<void> {
  return createVSIX({
    cwd: directory,
    packagePath: vsix,
    target,
    dependencies: false,
    allowMissingRepository: true,
  });
}
