import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import { add, folderWith } from '../editing/folder';

test('a drive on which the system’s real path fails is read, edited and undone', async () => {
  const { writer, now } = folderWith({ 'set/a.txt': 'sea\n' });
  vi.spyOn(fs.realpathSync, 'native').mockImplementation(() => {
    throw Object.assign(new Error('illegal operation on a directory'), { code: 'EISDIR' });
  });
  await writer.edit([add('set/a', 'sky')]);
  expect(now()).toEqual({ 'set/a.txt': 'sea, sky\n' });
  await writer.undo();
  expect(now()).toEqual({ 'set/a.txt': 'sea\n' });
});

test('no other code asks the system for a real path', () => {
  const sources = fs
    .readdirSync('src', { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.ts$/.test(name));
  const asking = sources.filter((name) => fs.readFileSync(`src/${name}`, 'utf8').includes('realpathSync'));
  expect(asking.map((name) => name.replaceAll('\\', '/'))).toEqual(['store/paths.ts']);
});
