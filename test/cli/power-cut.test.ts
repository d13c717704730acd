import fs from 'node:fs';
import { uptime } from 'node:os';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { add, folderWith } from '../editing/folder';
import { sandbox } from './run-cli';

vi.setConfig({ testTimeout: 120_000 });
const { root, run, makeFolder, textsIn } = sandbox();

/** As the file system leaves it: the time of the write is on the disk, and the bytes are not. */
function damage(path: string, kind: 'empty' | 'NUL') {
  const { atimeMs, mtimeMs, size } = fs.statSync(path);
  fs.writeFileSync(path, Buffer.alloc(kind === 'NUL' ? size : 0));
  fs.utimesSync(path, atimeMs / 1000, mtimeMs / 1000);
}

test('lost captions come back at the next opening and still undo, but not one that a person emptied', async () => {
  await makeFolder('cut', ['sea\n', 'sea\n', null, 'sea\n']);
  const at = (name: string) => join(root, 'cut', name);
  await run(['edit', 'cut', '--add', 'sky']);
  await run(['edit', 'cut', '--add', 'sun']);
  const edited = textsIn('cut');
  damage(at('0.txt'), 'empty');
  damage(at('1.txt'), 'NUL');
  damage(at('2.txt'), 'empty');
  fs.writeFileSync(at('3.txt'), '');

  const { stdout, stderr, status } = await run(['captions', 'cut']);
  expect([status, textsIn('cut')]).toEqual([0, { ...edited, '3.txt': '' }]);
  expect(stdout).toContain('sun');
  expect(stderr).toMatch(/2 other caption files.*power cut/);
  expect((await run(['captions', 'cut'])).stderr).not.toContain('power cut');

  fs.writeFileSync(at('3.txt'), edited['3.txt']);
  damage(at('0.txt'), 'empty');
  await run(['undo', 'cut']);
  expect(textsIn('cut')['0.txt']).toBe('sea, sky\n');
  damage(at('0.txt'), 'empty');
  await run(['captions', 'cut']);
  expect(textsIn('cut')['0.txt']).toBe('sea, sky\n');
});

test('a small batch waits for the disk, and a large one is restored also days later', async () => {
  const stems = Array.from({ length: 1100 }, (_, index) => String(index));
  const { writer, at, now } = folderWith({});
  const flushes = vi.spyOn(fs, 'fsyncSync');
  await writer.edit([add('0', 'sea'), add('1', 'sea')]);
  expect(flushes).toHaveBeenCalledTimes(2);
  await writer.edit(stems.map((stem) => add(stem, 'sky')));
  expect(flushes).toHaveBeenCalledTimes(2);

  const edited = now();
  expect(await writer.recover()).toEqual([]);
  damage(at('0.txt'), 'empty');
  damage(at('700.txt'), 'NUL');
  // The machine has then started since the last check.
  vi.spyOn(Date, 'now').mockReturnValue(Date.now() + uptime() * 1000 + 3 * 86_400_000);
  expect(await writer.recover()).toEqual(['0.txt', '700.txt']);
  expect(now()).toEqual(edited);
});
