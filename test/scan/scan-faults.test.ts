import { symlinkSync } from 'node:fs';
import { expect, it } from 'vitest';
import { Catalogue } from '../../src/scan/catalogue';
import { workspace } from '../fixtures/workspace';

it('leaves out what vanishes during a scan, without a complaint, and takes it in when it is back', () => {
  const files = ['a', 'b', 'c', 'p/d', 'p/q/e'].flatMap((stem) => [
    [`${stem}.png`, 'pixels'],
    [`${stem}.txt`, stem],
  ]);
  const space = workspace(Object.fromEntries(files));
  // Everything has been listed when the first picture is opened.
  let vanishing = ['a.txt', 'b.png', 'p'];
  function headerOf() {
    for (const path of vanishing) space.remove(path);
    vanishing = [];
    return {};
  }
  const catalogue = new Catalogue({ folder: space.folder }, { headerOf });
  const read = () =>
    [...catalogue.entries.values()].map(({ file, fault, origins, keywords }) => [
      file,
      fault,
      origins.length,
      ...keywords,
    ]);
  catalogue.scan();
  expect(read()).toEqual([
    ['a.png', undefined, 0],
    ['c.png', undefined, 1, 'c'],
  ]);
  expect(catalogue.problems()).toEqual([]);

  for (const [path, text] of files) space.write(path, text);
  catalogue.refresh(['a.txt', 'b.png', 'p']);
  expect(
    read()
      .map((row) => row.at(-1))
      .sort(),
  ).toEqual(['a', 'b', 'c', 'p/d', 'p/q/e']);
});

it('reads each file once where links form loops, and names a file that is such a link', async () => {
  const space = workspace({ 'p/a.png': 'pixels', 'p/a.txt': 'fox', 'q/b.png': 'pixels' });
  const links = {
    'p/to-q': '../q',
    'q/to-p': '../p',
    'p/here': '.',
    one: 'two',
    two: 'one',
    'q/b.txt': 'b.txt',
  };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, space.at(path));
  const engine = space.open({ captionsOnly: true });
  for (const paths of [[], Object.keys(links), ['']]) {
    await engine.refresh(paths);
    expect(await engine.select({})).toEqual(['p/a.png', 'q/b.png']);
    expect(await engine.problems()).toEqual([
      { file: 'q/b.png', path: 'q/b.txt', message: expect.stringContaining('too many symbolic links') },
    ]);
  }
  space.remove('q/b.txt');
  await engine.refresh(['q/b.txt']);
  expect(await engine.problems()).toEqual([]);
});
