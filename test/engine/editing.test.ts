import { renameSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { newXmp } from '../../src/captions/xmp/index';
import { companionMoves, isSidecar } from '../../src/engine/sidecar-pairing';
import { drawPicture } from '../fixtures/pictures';
import { indexedCollection, termsIn, workspace } from '../fixtures/workspace';

const xmp = (...paths) =>
  newXmp({ keywords: paths.map((path) => path.split('|').at(-1)), sentences: [], paths });

it('gives the captions of the top of a batch, and names the others', async () => {
  const engine = workspace({ 'a.jpg': 'x', 'b.jpg': 'x', 'b.txt': 'sky' }).open({ captionsOnly: true });
  const edits = [{ files: ['a.jpg', 'b.jpg'], add: ['sea'] }];
  expect(await engine.edit({ edits, top: 1 })).toMatchObject({
    changed: [{ file: 'a.jpg', keywords: ['sea'] }],
    others: [{ file: 'b.jpg', paths: ['b.txt'] }],
  });
  expect((await engine.item('b.jpg')).keywords).toEqual(['sky', 'sea']);
});

describe('what we wrote', () => {
  it('is unreviewed and no evidence, through a restart and a rename, until a person has looked', async () => {
    const { engine, open } = await indexedCollection();
    const before = await engine.suggest('sea-10.png');
    await engine.edit({ edits: [{ files: ['sea-9.png'], add: ['guess'] }], suggested: true });
    await engine.edit({ edits: [{ files: ['sea-9.png'], rename: [{ from: 'guess', to: 'hunch' }] }] });
    const later = open();
    await later.settled();
    expect(await later.select({ where: 'unreviewed' })).toEqual(['sea-9.png']);
    expect(await later.suggest('sea-10.png')).toEqual(before);
    await later.markReviewed(['sea-9.txt']);
    expect(await later.select({ where: 'unreviewed' })).toEqual([]);
    expect(termsIn(await later.suggest('sea-10.png'))).toContain('hunch');
  });

  it('leaves no mark once it is undone', async () => {
    const { engine, write } = await indexedCollection();
    await engine.edit({ edits: [{ files: ['sea-9.png'], add: ['sea'] }], suggested: true });
    await engine.undo();
    write('sea-9.txt', 'sea');
    await engine.refresh(['sea-9.txt']);
    expect(await engine.select({ where: 'unreviewed' })).toEqual([]);
  });
});

describe('hierarchical keywords', () => {
  it('are shown by their leaves unless two share one, and are added with their paths', async () => {
    const picture = await drawPicture('sea', 1);
    const space = workspace({
      'a.png': picture,
      'a.xmp': xmp('People|Paris', 'Places|Norway|Bergen'),
      'b.png': picture,
      'b.xmp': xmp('Places|France|Paris'),
      'c.png': picture,
    });
    const engine = space.open({ captionsOnly: true });
    expect(termsIn(await engine.terms()).sort()).toEqual(['Bergen', 'People|Paris', 'Places|France|Paris']);
    await engine.edit({ edits: [{ files: ['c.png'], add: ['Bergen'] }] });
    expect(space.read('c.xmp')).toContain('Places|Norway|Bergen');
    expect(await engine.select({ where: 'Norway' })).toEqual(['a.png', 'c.png']);
  });
});

describe('in a table', () => {
  const table =
    '{"file_name": "a.png", "tags": ["say \\"hi\\"", "sea"]}\n{"file_name": "b.png", "tags": ["sea"]}\n';
  async function open(files = {}) {
    const picture = await drawPicture('sea', 1);
    const space = workspace({ 'a.png': picture, 'b.png': picture, 'metadata.jsonl': table, ...files });
    return { ...space, engine: space.open({ captionsOnly: true }) };
  }

  it('completion is for the item on that line, and escaped for its place', async () => {
    const { engine } = await open();
    const text = table.replace('["sea"]', '["sea", "sa"]');
    const { file, items } = await engine.complete('metadata.jsonl', text, text.lastIndexOf('"]'));
    expect([file, items[0].insert]).toEqual(['b.png', 'say \\"hi\\"']);
  });

  it('a keyword is found under the cursor and in all its places', async () => {
    const { engine, at } = await open();
    expect(await engine.keywordAt('metadata.jsonl', table, table.indexOf('ea"'))).toMatchObject({
      term: 'sea',
      count: 2,
    });
    const places = await engine.references('Sea');
    expect(places.map(({ line, start, end }) => table.split('\n')[line].slice(start, end))).toEqual([
      'sea',
      'sea',
    ]);
    expect(await isSidecar(at('metadata.jsonl'), table)).toBe(true);
  });

  it('a row and a dismissal follow their picture when it moves', async () => {
    const { engine, at } = await open();
    await engine.dismiss('b.png', 'fox');
    renameSync(at('b.png'), at('c.png'));
    await engine.refresh(['b.png', 'c.png']);
    await engine.moved([{ from: 'b.png', to: 'c.png' }]);
    expect(await engine.items(['c.png'])).toMatchObject([{ keywords: ['sea'], dismissed: ['fox'] }]);
  });

  it("a tag list's words and aliases complete after the collection's own", async () => {
    const { engine } = await open({ 'tags.csv': 'seal,0,900,"pinniped"\nsea,0,500,"ocean"\nsky,0,10,\n' });
    const list = async (text) => termsIn((await engine.complete('b.png', text)).items);
    expect(await list('se')).toEqual(['sea', 'seal']);
    expect(await list('pinn')).toEqual(['seal']);
  });
});

it('takes sidecars, RAW twins and versions along with a picture, but nothing that is shared', async () => {
  const names = [
    'a.jpg',
    'a.nef',
    'a.txt',
    'a.jpg.xmp',
    'a.nef.xmp',
    'a_01.nef.xmp',
    'b.jpg',
    'b.png',
    'b.txt',
    'c.png',
    'c.txt',
    'z.txt',
  ];
  const { at, folder } = workspace(Object.fromEntries(names.map((name) => [name, ''])));
  const { further: moves } = await companionMoves(
    [
      ['a.jpg', 'x.jpeg'],
      ['b.jpg', 'y.jpg'],
      ['c.png', 'z.png'],
    ].map(([from, to]) => ({ from: at(from), to: at(to) })),
  );
  expect(
    Object.fromEntries(moves.map(({ from, to }) => [from, to].map((path) => path.slice(folder.length + 1)))),
  ).toEqual({
    'a.nef': 'x.nef',
    'a.txt': 'x.txt',
    'c.txt': 'z.txt',
    'a.jpg.xmp': 'x.jpeg.xmp',
    'a.nef.xmp': 'x.nef.xmp',
    'a_01.nef.xmp': 'x_01.nef.xmp',
  });
});
