import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { replaceFiles } from '../../scripts/build.dist.mjs';

function project() {
  const root = mkdtempSync(join(tmpdir(), 'captionwalk-build-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, 'dist/types'), { recursive: true });
  for (const file of ['kept.js', 'gone.js', 'types/gone.d.ts'])
    writeFileSync(join(root, 'dist', file), 'old');
  const listing = () => readdirSync(root, { recursive: true }).map((file) => file.replaceAll('\\', '/'));
  return { dist: join(root, 'dist'), listing };
}

test('a build leaves its own files and no others', async () => {
  const { dist, listing } = project();
  await replaceFiles(dist, (directory) => {
    mkdirSync(join(directory, 'types'));
    for (const file of ['kept.js', 'types/new.d.ts']) writeFileSync(join(directory, file), 'new');
  });
  expect(listing().sort()).toEqual(['dist', 'dist/kept.js', 'dist/types', 'dist/types/new.d.ts']);
  expect(readFileSync(join(dist, 'kept.js'), 'utf8')).toBe('new');
});

test('a failed build changes nothing', async () => {
  const { dist, listing } = project();
  const before = listing();
  const failing = replaceFiles(dist, (directory) => {
    writeFileSync(join(directory, 'kept.js'), 'half');
    throw new Error('Syntax');
  });
  await expect(failing).rejects.toThrow('Syntax');
  expect(listing()).toEqual(before);
  expect(readFileSync(join(dist, 'kept.js'), 'utf8')).toBe('old');
});

test('importing the package loads none of the large libraries', () => {
  const code = `require('./dist/library.js'); JSON.stringify(Object.keys(require.cache))`;
  const loaded = JSON.parse(execFileSync(process.execPath, ['-p', code], { encoding: 'utf8' }));
  expect(readdirSync('dist/libraries')).not.toEqual([]);
  expect(loaded.filter((file) => /dist.libraries/.test(file))).toEqual([]);
});
