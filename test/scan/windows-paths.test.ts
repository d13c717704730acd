import { describe, expect, it, vi } from 'vitest';
import { itemAt } from '../../src/scan/documents/appearances';
import { RowNames } from '../../src/scan/row-names';
import { ScanScope } from '../../src/scan/scope';
import { nameIn, routeTo } from '../../src/store/paths';

vi.mock('node:path', async (original) => {
  const { win32, posix } = await original();
  return { ...win32, win32, posix, default: win32 };
});

describe('on Windows', () => {
  it.each([
    ['D:\\photos', 'D:\\photos\\trips\\a.jpg', 'trips/a.jpg'],
    ['d:\\photos', 'D:\\Photos\\A.jpg', 'A.jpg'],
    ['D:/photos', 'D:\\photos\\a.jpg', 'a.jpg'],
    ['D:\\', 'd:\\a.jpg', 'a.jpg'],
    ['D:\\photos', 'd:\\photos\\', ''],
    ['D:\\photos', 'D:\\photos\\..a.jpg', '..a.jpg'],
    ['\\\\nas\\share', '\\\\NAS\\share\\trips\\a.jpg', 'trips/a.jpg'],
    ['D:\\photos', 'D:\\photos\\..\\a.jpg', undefined],
    ['D:\\photos', 'D:\\photos\\x/../../a.jpg', undefined],
    ['D:\\photos', 'D:\\photos-2\\a.jpg', undefined],
    ['D:\\photos', 'E:\\photos\\a.jpg', undefined],
    ['D:\\photos', '\\\\nas\\photos\\a.jpg', undefined],
    ['\\\\nas\\share', '\\\\nas\\other\\a.jpg', undefined],
  ])('in %s, the path %s is named %s', (folder, path, name) => {
    expect(nameIn(folder, path)).toBe(name);
  });

  it('the way to a table above the folder has forward slashes', () => {
    expect(routeTo('d:\\set\\train', 'D:\\set\\metadata.csv')).toBe('../metadata.csv');
  });

  it('a pattern may have backslashes, any case, and either form of an accent', () => {
    const scope = new ScanScope({ folder: 'D:\\', exclude: ['trips\\Café\\'] });
    expect(['trips/cafe\u0301/a.jpg', 'trips/a.jpg'].map((file) => scope.takes(file))).toEqual([false, true]);
  });

  const items = new Map(
    ['set/train/a.jpg', 'set/test/a.jpg', 'set/cafe\u0301.jpg'].map((file) => [file, {}]),
  );

  it.each([
    ['train\\A.JPG', 'set/train/a.jpg'],
    ['E:\\old\\test\\a.jpg', 'set/test/a.jpg'],
    ['\\\\nas\\share\\train\\a.jpg', 'set/train/a.jpg'],
    ['Café.jpg', 'set/cafe\u0301.jpg'],
    ['E:\\old\\a.jpg', undefined],
    ['CON.jpg', undefined],
  ])("a table's %s is the item %s", (name, file) => {
    expect(new RowNames(items).find('set/metadata.csv', name)).toBe(file);
  });

  it("a document's address may have backslashes, and names no other drive or machine", () => {
    const found = ['train\\a.jpg', 'D:\\set\\train\\a.jpg', '\\\\set\\train\\a.jpg'].map((image) =>
      itemAt(items, 'set/page.md', image),
    );
    expect(found).toEqual(['set/train/a.jpg', undefined, undefined]);
  });
});
