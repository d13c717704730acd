import fs from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { diskName, diskNames, editorName } from '../../src/extension/disk-names';
import { scratchDirectory } from '../store/program';

const [composed, apart] = [(name) => name.normalize('NFC'), (name) => name.normalize('NFD')];

function folderOn(platform: NodeJS.Platform) {
  const folder = join(scratchDirectory(), apart('Bücher'));
  fs.mkdirSync(join(folder, apart('été')), { recursive: true });
  for (const name of [apart('café.jpg'), apart('café.txt'), apart('île.jpg'), composed('forêt.txt')])
    fs.writeFileSync(join(folder, apart('été'), name), '');
  vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
  onTestFinished(() => void vi.restoreAllMocks());
  return folder;
}

test.each([
  ['a file', 'café.txt', apart('café.txt')],
  ['a file that is stored composed', 'forêt.txt', composed('forêt.txt')],
  ['a sidecar that is yet to be saved', 'île.txt', apart('île.txt')],
])('on macOS the editor’s path of %s becomes the listed name, and back', (_, typed, listed) => {
  const folder = folderOn('darwin');
  const name = diskName(folder, composed(join(folder, 'été', typed)));
  expect(name).toBe(`${apart('été')}/${listed}`);
  expect(editorName(name)).toBe(composed(`été/${typed}`));
});

test('on macOS a deleted file is reported in both spellings', () => {
  const folder = folderOn('darwin');
  expect(diskNames(folder, composed(join(folder, 'été/né.txt')))).toEqual(
    [composed, apart].map((form) => `${apart('été')}/${form('né.txt')}`),
  );
});

test('on Linux the two spellings are two files', () => {
  const folder = folderOn('linux');
  expect(diskName(folder, join(folder, composed('été/café.txt')))).toBe(composed('été/café.txt'));
  expect(editorName(apart('été'))).toBe(apart('été'));
});
