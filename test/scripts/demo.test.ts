import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { firstFolder, readDemo } from '../../scripts/demo-data';
import { layOutDemo } from '../../scripts/demo-layout';

const pictures = readDemo();

test('every demo picture has a name of its own, none is a skin-tone variant, and a fifth is held out', () => {
  expect(new Set(pictures.map(({ file }) => file)).size).toBe(pictures.length);
  expect(pictures.filter(({ path }) => /1f3f[b-f]/.test(path))).toEqual([]);
  expect(pictures.filter(({ split }) => split === 'test').length / pictures.length).toBeCloseTo(0.2, 1);
});

test('the first folder has different pictures, with no captions and no names that tell', () => {
  const first = firstFolder(pictures);
  expect(new Set(first.map(({ path }) => path)).size).toBe(32);
  expect(first.filter(({ file, split }) => split === 'train' || !/^\d+\.webp$/.test(file))).toEqual([]);
});

test('held-out pictures get no caption, and a second run keeps edits and deletions', () => {
  const folder = mkdtempSync(join(tmpdir(), 'captionwalk-demo-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const few = pictures.slice(0, 20);
  const sidecar = ({ file }) => join(folder, file.replace('.webp', '.txt'));
  const [edited, deleted] = few.filter(({ split }) => split === 'train').map(sidecar);

  layOutDemo(folder, few);
  expect(few.map((picture) => existsSync(sidecar(picture)))).toEqual(
    few.map(({ split }) => split === 'train'),
  );

  writeFileSync(edited, 'mine');
  rmSync(deleted);
  layOutDemo(folder, few);
  expect(readFileSync(edited, 'utf8')).toBe('mine');
  expect(existsSync(deleted)).toBe(false);
});
