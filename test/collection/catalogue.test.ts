import { symlinkSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Catalogue } from '../../src/collection/catalogue';
import { workspace } from '../fixtures/workspace';

const nothingCached = { contentOf: () => undefined };

function scan(folder, options = {}) {
  const catalogue = new Catalogue({ folder, ...options }, nothingCached);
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
      ['x/b.png', 'y/b.png', 'z/b.png', 'z/boxes.png'].map((file) => catalogue.newSidecar(file)),
    ).toEqual(['x/b.png.txt', 'y/b.caption', 'z/b.png.txt', 'z/boxes.caption']);
  });

  it('names a sidecar that does not decode, and reads the rest', () => {
    const { folder } = workspace({
      ...pictures('a.png', 'b.png'),
      'a.txt': Buffer.from([0x63, 0xe9]),
      'b.txt': 'ok',
    });
    const catalogue = scan(folder);
    expect(catalogue.entries.get('a.png').problems).toEqual([{ path: 'a.txt', message: expect.any(String) }]);
    expect(keywordsIn(catalogue)['b.png']).toEqual(['ok']);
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
    fc.constantFrom('a.png', 'a.jpg', 'a.txt', 'a.png.txt', 'b.png', 'b.caption'),
  );
  const step = fc.oneof(
    fc.record({ write: path.map((parts) => parts.join('')), text: fc.constantFrom('x', 'y, z') }),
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
      expect(catalogue.entries).toEqual(scan(space.folder).entries);
    }),
    { numRuns: 60 },
  );
});
