import { symlinkSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { problemsOf } from '../../src/captions/entry';
import { Catalogue } from '../../src/scan/catalogue';
import { workspace } from '../fixtures/workspace';

function scan(folder, options = {}) {
  const catalogue = new Catalogue({ folder, ...options }, {});
  catalogue.scan();
  return catalogue;
}
const pictures = (...files) => Object.fromEntries(files.map((file) => [file, 'pixels']));
const filesIn = (catalogue) => [...catalogue.entries.keys()].sort();
const keywordsIn = (catalogue) =>
  Object.fromEntries([...catalogue.entries.values()].map(({ file, keywords }) => [file, keywords]));

describe('pairing', () => {
  it('finds sidecars in each naming style', () => {
    const { folder } = workspace({
      ...pictures('UP.JPG', 'v2.1.png', 'full.webp', 'dir.png/in.gif', 'Case.png', 'big.jpg.png', 'both.png'),
      'UP.txt': 'a',
      'v2.1.TXT': 'b',
      'full.webp.txt': 'c',
      'dir.png/in.caption': 'd',
      'case.txt': 'e',
      'big.jpg.txt': 'f',
      'both.txt': 'g, h',
      'both.caption': 'h, i',
    });
    expect(keywordsIn(scan(folder))).toEqual({
      'UP.JPG': ['a'],
      'v2.1.png': ['b'],
      'full.webp': ['c'],
      'dir.png/in.gif': ['d'],
      'Case.png': ['e'],
      'big.jpg.png': ['f'],
      'both.png': ['g', 'h', 'i'],
    });
  });

  it('makes one item of a RAW file and its JPEG', () => {
    const { folder } = workspace({ ...pictures('a.NEF', 'a.jpg', 'b.dng'), 'a.NEF.txt': 'one' });
    const catalogue = scan(folder);
    expect(keywordsIn(catalogue)).toEqual({ 'a.jpg': ['one'], 'b.dng': [] });
    expect(catalogue.entries.get('a.jpg').companions).toEqual(['a.NEF']);
  });

  it('gives a stem to the picture that has no sidecar of its own', () => {
    const { folder } = workspace({ ...pictures('a.jpg', 'a.png'), 'a.jpg.txt': 'one', 'a.txt': 'two' });
    expect(keywordsIn(scan(folder))).toEqual({ 'a.jpg': ['one'], 'a.png': ['two'] });
  });

  it('names a new sidecar like its neighbours, and never one that is taken or ambiguous', () => {
    const catalogue = scan(
      workspace({
        ...pictures(
          'x/a.png',
          'x/b.png',
          'y/a.png',
          'y/b.png',
          'z/a.png',
          'z/b.png',
          'z/b.jpg',
          'z/boxes.png',
        ),
        'x/a.png.txt': 'one',
        'y/a.caption': 'one',
        'z/a.txt': 'one',
        'z/boxes.txt': '0 0.5 0.5 0.1 0.1\n',
      }).folder,
    );
    expect(
      ['x/b.png', 'y/b.png', 'z/b.png', 'z/boxes.png'].map((file) => catalogue.newOrigin(file).path),
    ).toEqual(['x/b.png.txt', 'y/b.caption', 'z/b.png.txt', 'z/boxes.caption']);
  });

  it('names a sidecar that does not decode, and reads the rest', () => {
    const { folder } = workspace({
      ...pictures('a.png', 'b.png'),
      'a.txt': Buffer.from([0x63, 0xe9]),
      'b.txt': 'ok',
    });
    const catalogue = scan(folder);
    expect(problemsOf(catalogue.entries.get('a.png'))).toEqual([
      { file: 'a.png', path: 'a.txt', message: expect.any(String) },
    ]);
    expect(keywordsIn(catalogue)['b.png']).toEqual(['ok']);
  });
});

describe('tables', () => {
  const row = (name, tag) => `${JSON.stringify({ file_name: name, tags: [tag] })}\n`;

  it('find their items by path, by bare name, without extension and by a path from another machine', () => {
    const { folder } = workspace({
      ...pictures('set/images/a.png', 'set/images/b.png', 'set/images/c.png', 'set/images/d.png'),
      'set/captions.jsonl':
        row('images/a.png', 'a') + row('B.PNG', 'b') + row('c', 'c') + row('D:\\old\\images\\d.png', 'd'),
    });
    expect(
      Object.values(keywordsIn(scan(folder)))
        .flat()
        .sort(),
    ).toEqual(['a', 'b', 'c', 'd']);
  });

  it('never give a row to a namesake elsewhere, or to a file outside', () => {
    const { folder } = workspace({
      ...pictures('test/1.png', 'train/2.png', '../3.png'),
      'train/metadata.jsonl': row('1.png', 'x') + row('../../3.png', 'y') + row('2.png', 'ok'),
      'all.jsonl': row('train/1.png', 'z'),
    });
    expect(keywordsIn(scan(folder))).toEqual({ 'test/1.png': [], 'train/2.png': ['ok'] });
  });

  it('take a new caption where the neighbours have theirs', () => {
    const { folder } = workspace({
      ...pictures('s/i/a.png', 's/i/b.png'),
      's/metadata.jsonl': row('i/a.png', 'a'),
    });
    expect(scan(folder).newOrigin('s/i/b.png')).toEqual({
      path: 's/metadata.jsonl',
      kind: 'table',
      name: 'i/b.png',
      guided: true,
    });
  });
});

describe('scope', () => {
  const project = {
    ...pictures('logo.png', '._logo.png', 'logo-masklabel.png', '.hidden/a.png', 'node_modules/p/a.png'),
    ...pictures('data/train/a.png', 'data/val/b.png', 'build/c.png', 'art/keep/d.png', 'art/drop/e.png'),
    '.gitignore': '/data\nbuild/\n*.png\n',
    'art/.gitignore': '/*/\n!keep/\n',
  };

  it('skips hidden and git-ignored directories', () => {
    expect(filesIn(scan(workspace(project).folder))).toEqual(['art/keep/d.png', 'logo.png']);
  });

  it('takes the whole ignored data set that the user started in', () => {
    const catalogue = scan(workspace(project).folder);
    catalogue.startFrom('data/train');
    expect(filesIn(catalogue)).toEqual(['art/keep/d.png', 'data/train/a.png', 'data/val/b.png', 'logo.png']);
  });

  it('takes a folder whose own .gitignore ignores everything', () => {
    const { folder } = workspace({ '.gitignore': '*\n', ...pictures('a/b.png') });
    expect(filesIn(scan(folder))).toEqual(['a/b.png']);
  });

  it('follows the include and exclude patterns', () => {
    const { folder } = workspace(pictures('a/x.png', 'a/x.JPG', 'a/old/y.jpg', 'b/z.jpg'));
    expect(filesIn(scan(folder, { include: ['*.jpg'], exclude: ['old'] }))).toEqual(['a/x.JPG', 'b/z.jpg']);
    expect(filesIn(scan(folder, { include: ['b/'] }))).toEqual(['b/z.jpg']);
  });

  it('follows links once, and never in a loop or upward', () => {
    const space = workspace(pictures('a/x.png', '../outside/y.png', '../stranger.png'));
    symlinkSync(space.at('a'), space.at('a/again'), 'junction');
    symlinkSync(space.at('a'), space.at('0-alias'), 'junction');
    symlinkSync(space.root, space.at('up'), 'junction');
    symlinkSync(space.at('../outside'), space.at('linked'), 'junction');
    expect(filesIn(scan(space.folder))).toEqual(['a/x.png', 'linked/y.png']);
  });
});

it('reads the same after refreshing changed paths as after a fresh scan', () => {
  const directory = fc.constantFrom('', 'p/', 'p/q/', '.h/');
  const path = fc.tuple(
    directory,
    fc.constantFrom('a.png', 'a.jpg', 'a.txt', 'a.png.txt', 'b.png', 'b.caption', 'metadata.csv'),
  );
  const step = fc.oneof(
    fc.record({
      write: path.map((parts) => parts.join('')),
      text: fc.constantFrom('x', 'y, z', 'file_name,tags\na.png,row\nq/b.png,deep\n'),
    }),
    fc.record({ write: fc.constant('.gitignore'), text: fc.constantFrom('q/', 'p/', '') }),
    fc.record({
      remove: fc.oneof(
        path.map((parts) => parts.join('')),
        fc.constantFrom('p', 'p/q'),
      ),
    }),
  );
  fc.assert(
    fc.property(fc.array(step, { maxLength: 25, size: 'max' }), (steps) => {
      const space = workspace();
      const catalogue = scan(space.folder);
      for (const { write, text, remove } of steps) {
        if (write) space.write(write, text);
        else space.remove(remove);
        catalogue.refresh([write ?? remove]);
      }
      expect(new Map(catalogue.entries)).toEqual(new Map(scan(space.folder).entries));
    }),
    { numRuns: 60 },
  );
});
