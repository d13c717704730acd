import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Catalogue } from '../../../src/scan/catalogue';
import { workspace } from '../../fixtures/workspace';

function scan(folder, options = {}) {
  const catalogue = new Catalogue({ folder, ...options }, {});
  catalogue.scan();
  return catalogue;
}
const folderOf = (names: string) =>
  workspace(Object.fromEntries(names.split(' ').map((name) => [name, 'owl, barn'])));
const itemsIn = (catalogue) => [...catalogue.entries.keys()].sort().join(' ');
const itemsAmong = (names: string) => itemsIn(scan(folderOf(names).folder));

describe("a program's own directory", () => {
  it.each([
    '#recycle',
    '#snapshot',
    '@Recycle',
    '@Recently-Snapshot',
    '~snapshot',
    '@GMT-2024.01.01-00.00.00',
    '$Recycle.Bin',
    '.stversions',
    '_controls',
    'Previews.lrdata',
  ])('%s is skipped, unless the user opens it', (name) => {
    const { folder, at } = folderOf(`a.jpg ${name}/day/b.jpg`);
    expect(itemsIn(scan(folder))).toBe('a.jpg');
    expect(itemsIn(scan(at(name)))).toBe('day/b.jpg');
    expect(itemsIn(scan(folder, { startedFrom: [name] }))).toContain('b.jpg');
  });
});

describe('control pictures and masks', () => {
  it.each([
    ['a.png a-masklabel.png a-condlabel.png', 'a.png'],
    ['a.jpg a_mask.png b.jpg b.depth.png', 'a.jpg b.jpg'],
    ['images/a.jpg masks/a.png', 'images/a.jpg'],
    ['a.jpg mask/a.png', 'a.jpg'],
    ['img/10_fox/a.jpg mask/a.png', 'img/10_fox/a.jpg'],
    ['fox/a.jpg conditioning_images/a.jpg', 'fox/a.jpg'],
    ['fox/a.jpg fox/a.txt control/a_0.png control/a_1.png', 'fox/a.jpg'],
    ['fox/a.jpg fox_masks/a_mask.png', 'fox/a.jpg'],
    ['target/a.jpg control_1/a.jpg control_2/a.jpg source/a.jpg', 'target/a.jpg'],
    ['images/train/a.jpg masks/train/a.png', 'images/train/a.jpg'],
    ['videos/a.mp4 control/a.mp4', 'videos/a.mp4'],
  ])('among %s are no items', (names, items) => expect(itemsAmong(names)).toBe(items));

  it.each([
    'images/a.jpg images/a.txt masks/venice.png',
    'images/a.jpg masks/a.png masks/a.txt',
    'images/a.jpg masks/a.png masks/b.png masks/c.png',
    'hats/1.jpg hats/1.txt masks/1.jpg',
    'hats/1.png hats/1.txt masks/1.png shoes/1.png shoes/1.txt',
    'control/1.png treated/1.png',
    '10_hats/1.png 10_hats/1.txt 10_masks/1.png',
    'carnival_masks/1.png images/1.png',
    'a.jpg source/a.jpg',
    'venice.jpg venice_mask.jpg',
    'a.png b.png man.png man_mask.png',
    'man.png man_mask.png man_mask.txt',
  ])('are not suspected among %s', (names) => {
    const pictures = names.split(' ').filter((name) => !name.endsWith('.txt'));
    expect(itemsAmong(names)).toBe(pictures.sort().join(' '));
  });

  it('are items where a table captions them', () => {
    const space = folderOf('images/a.jpg masks/a.png');
    space.write('metadata.jsonl', '{"file_name": "masks/a.png", "text": "white"}\n');
    expect(itemsIn(scan(space.folder))).toBe('images/a.jpg masks/a.png');
  });
});

describe("a painter's working file", () => {
  it('goes with the picture made from it, unless it has a sidecar of its own', () => {
    const { entries } = scan(folderOf('a.png a.psd a.txt b.psd b.txt c.jpg c.kra c.kra.xmp c.txt').folder);
    const paths = (file) => entries.get(file).origins.map(({ path }) => path);
    expect([...entries.keys()].sort()).toEqual(['a.png', 'b.psd', 'c.jpg', 'c.kra']);
    expect(entries.get('a.png').companions).toEqual(['a.psd']);
    expect([paths('b.psd'), paths('c.jpg')]).toEqual([['b.txt'], ['c.txt']]);
    expect(paths('c.kra')).not.toContain('c.txt');
  });
});

describe('the caption of a file of an unknown kind', () => {
  const problemsIn = (catalogue) => catalogue.problems().map(({ path }) => path);

  it('is a problem for as long as both are there', () => {
    const space = folderOf('a.png a.txt b.xyz b.txt c.xyz c.xyz.txt d.npz d.txt a.xyz e.xyz');
    space.write('e.txt', '0 0.5 0.5 0.2 0.2\n');
    const catalogue = scan(space.folder);
    expect(problemsIn(catalogue).sort()).toEqual(['b.txt', 'c.xyz.txt']);
    expect(catalogue.problems().find(({ path }) => path === 'b.txt').message).toContain('b.xyz');
    space.remove('b.xyz');
    space.write('c.png', '');
    space.remove('c.xyz.txt');
    catalogue.refresh(['b.xyz', 'c.png', 'c.xyz.txt']);
    expect(problemsIn(catalogue)).toEqual([]);
  });

  it('is none where no media file has a caption', () => {
    expect(problemsIn(scan(folderOf('logo.png report.pdf report.txt').folder))).toEqual([]);
  });
});

it('as files come and go, the items are those that a fresh scan finds', () => {
  const long = 'a name that is far too long for Takeout to keep it';
  const names = [
    ...['images/a.jpg', 'images/a.txt', 'masks/a.png', 'masks/a.txt', 'masks/b.png', 'p_mask.png'],
    ...['p.nef', 'p.jpg', 'p_01.nef.xmp', 'p_01.nef', 'p(1).jpg', 'p-edited.jpg', 'p_HEVC.MOV', 'p.heic'],
    ...['p.jpg(1).json', 'p.jpg.supplemental-metadata.json'],
    ...[`${long}.jpg`, `${long} too.jpg`, `${long.slice(0, 46)}.json`],
  ];
  const batch = fc.uniqueArray(fc.constantFrom(...names), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(fc.array(batch, { maxLength: 12, size: 'max' }), (batches) => {
      const space = workspace();
      const catalogue = scan(space.folder);
      const present = new Set();
      for (const paths of batches) {
        for (const path of paths) {
          const json = `{"photoTakenTime": {}, "description": "It is in ${path.length}."}`;
          if (present.delete(path)) space.remove(path);
          else space.write(path, present.add(path) && path.endsWith('.json') ? json : '');
        }
        catalogue.refresh(paths);
      }
      expect(new Map(catalogue.entries)).toEqual(new Map(scan(space.folder).entries));
      expect(catalogue.loose().sort()).toEqual(scan(space.folder).loose().sort());
    }),
    { numRuns: 150 },
  );
});
