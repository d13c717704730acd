import { cpSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { drawPicture } from '../fixtures/pictures';
import { workspace } from '../fixtures/workspace';

const picture = await drawPicture('sun', 1);
const SIDECARS = { 'a.txt': 'fox, snow\n', 'b.txt': 'An owl sits on a branch.\n', 'c.txt': 'heron\n' };
const TABLES = [
  ['jsonl', 'metadata.jsonl'],
  ['csv', 'metadata.csv'],
  ['spreadsheet', 'captions.csv'],
  ['coco', 'captions.json'],
];

/** Three pictures and an engine that watches them, as the editor's does. */
function folderOf(files: object = SIDECARS) {
  const space = workspace({ 'a.png': picture, 'b.png': picture, 'c.png': picture, ...files });
  let engine = space.open({ captionsOnly: true });
  return {
    ...space,
    engine: () => engine,
    async restart(options = {}) {
      await engine.close();
      engine = space.open({ captionsOnly: true, ...options });
    },
    async change(path, text?) {
      if (text === undefined) space.remove(path);
      else space.write(path, text);
      await engine.refresh([path]);
    },
    exportTo: (format, out, more = {}) =>
      engine.export({ format, out: space.at(out), overwrite: true, ...more }),
    edit: (files, edit) => engine.edit({ edits: [{ files, ...edit }] }),
    async words() {
      const items = await engine.items(await engine.select({}));
      return items.map(({ keywords, sentences }) => [...keywords, ...sentences].join('|'));
    },
    problems: async () => (await engine.problems()).map(({ path, message }) => `${path}: ${message}`),
  };
}
const OWL = 'An owl sits on a branch.';

describe.each(TABLES)('an export to %s in the folder', (format, name) => {
  it('shows each correction, and takes no edit', async () => {
    const folder = folderOf({ ...SIDECARS, 'd.png': picture });
    await folder.exportTo(format, name);
    const exported = folder.read(name);
    await folder.change('a.txt', 'wolf\n');
    await folder.change('b.txt', '');
    await folder.edit(['c.png'], { remove: ['heron'] });
    await folder.edit(['d.png'], { add: ['crow'] });
    expect(await folder.words()).toEqual(['wolf', '', '', 'crow']);
    expect([folder.read(name), await folder.problems()]).toEqual([exported, []]);

    await folder.engine().close();
    rmSync(join(folder.store, 'cache'), { recursive: true });
    await folder.restart();
    expect(await folder.exportTo(format, name)).toMatchObject({ items: 4, refused: [] });
    expect(folder.read(name)).toMatch(/wolf.*crow/s);
    expect(folder.read(name)).not.toMatch(/fox|snow|owl|heron/);
  });

  it('is known by its shape where the store has no record of it', async () => {
    const folder = folderOf();
    await folder.exportTo(format, name);
    folder.write('a.txt', 'wolf\n');
    await folder.restart({ store: join(folder.root, 'another') });
    expect(await folder.words()).toEqual(['wolf', OWL, 'heron']);
    expect(await folder.problems()).toEqual([
      expect.stringMatching(/says more than the captions of one item/),
    ]);
    expect((await folder.exportTo(format, name)).refused).toEqual([]);
    expect(folder.read(name)).not.toContain('fox');
  });

  it('holds the captions once the sidecars are deleted, and is then never replaced', async () => {
    const folder = folderOf();
    await folder.exportTo(format, name);
    for (const sidecar of Object.keys(SIDECARS)) await folder.change(sidecar);
    expect(await folder.words()).toEqual([format === 'coco' ? 'fox, snow' : 'fox|snow', OWL, 'heron']);
    await folder.edit(['a.png', 'b.png', 'c.png'], { add: ['ohwx'] });
    await folder.restart();
    expect((await folder.words()).join()).toMatch(/fox.*owl.*heron/);
    const { refused } = await folder.exportTo(format, name, { files: ['a.png'] });
    expect(refused).toMatchObject([{ message: /Captions are read from this file/ }]);
  });

  it('is named, and kept, when it has been edited by hand', async () => {
    const folder = folderOf();
    await folder.exportTo(format, name);
    const edited = folder.read(name).replaceAll('heron', 'egret');
    await folder.change(name, edited);
    expect(await folder.problems()).toEqual([expect.stringMatching(/has been edited/)]);
    expect((await folder.exportTo(format, name)).refused[0].message).toMatch(/has been edited/);
    expect(folder.read(name)).toBe(edited);
  });
});

describe('an exported table', () => {
  it('does not bring back the captions that an edit has removed, all of them too', async () => {
    const folder = folderOf({ 'a.txt': 'fox', 'b.txt': 'fox' });
    await folder.exportTo('jsonl', 'metadata.jsonl');
    await folder.edit(['a.png', 'b.png'], { remove: ['fox'] });
    expect(await folder.words()).toEqual(['', '', '']);
    await folder.exportTo('jsonl', 'metadata.jsonl');
    await folder.engine().undo();
    await folder.restart();
    expect(folder.read('metadata.jsonl')).toContain('fox');
    expect(await folder.words()).toEqual(['', '', '']);
    const request = { edits: [{ files: ['c.png'], add: ['owl'] }], newCaptions: 'jsonl' };
    expect((await folder.engine().edit(request)).refused[0].message).toMatch(/is an export/);
  });

  it('is named when it has the only caption of an item whose sidecar was deleted', async () => {
    const folder = folderOf();
    await folder.exportTo('jsonl', 'metadata.jsonl');
    await folder.change('a.txt');
    expect(await folder.words()).toEqual(['', OWL, 'heron']);
    expect(await folder.problems()).toEqual([expect.stringMatching(/one item with no caption file/)]);
  });

  it('is not replaced once it holds the captions, even if the scan leaves it out', async () => {
    const folder = folderOf();
    await folder.exportTo('jsonl', 'metadata.jsonl');
    await folder.restart({ exclude: ['metadata.jsonl'] });
    await folder.change('a.txt', '');
    expect((await folder.exportTo('jsonl', 'metadata.jsonl')).items).toBe(3);
    for (const sidecar of Object.keys(SIDECARS)) await folder.change(sidecar);
    expect((await folder.exportTo('jsonl', 'metadata.jsonl')).items).toBe(0);
    expect(folder.read('metadata.jsonl')).toContain('heron');
  });

  it('is read where only it and the pictures were copied', async () => {
    const folder = folderOf();
    await folder.exportTo('csv', 'metadata.csv');
    const copy = join(folder.root, 'copy');
    cpSync(folder.folder, copy, { recursive: true, filter: (path) => !path.endsWith('.txt') });
    await folder.restart({ folder: copy });
    expect(await folder.words()).toEqual(['fox|snow', OWL, 'heron']);
  });

  it("is not confused with someone's own table of the same columns", async () => {
    const row = { file_name: 'a.png', text: 'A fox runs.', tags: ['winter'] };
    const folder = folderOf({ ...SIDECARS, 'metadata.jsonl': `${JSON.stringify(row)}\n` });
    expect((await folder.words())[0]).toBe('fox|snow|winter|A fox runs.');
  });
});

describe('exported sidecars', () => {
  it('beside their items follow the table that they came from', async () => {
    const folder = folderOf({ 'list.csv': 'file,tags\na.png,"fox, snow"\nb.png,owl\n' });
    await folder.exportTo('txt', '');
    await folder.edit(['a.png', 'b.png'], { remove: ['snow', 'owl'], add: [] });
    await folder.restart();
    expect([await folder.words(), folder.read('a.txt')]).toEqual([['fox', '', ''], 'fox, snow\n']);
    expect(await folder.exportTo('txt', '')).toMatchObject({ items: 1, refused: [] });
    expect([folder.read('a.txt'), existsSync(folder.at('b.txt'))]).toEqual(['fox\n', false]);
    await folder.change('list.csv');
    expect(await folder.words()).toEqual(['fox', '', '']);
  });

  it('in XMP follow the text files, until another program writes to them', async () => {
    const folder = folderOf();
    await folder.exportTo('xmp', '');
    await folder.change('a.txt', 'wolf');
    await folder.edit(['c.png'], { remove: ['heron'] });
    expect(await folder.words()).toEqual(['wolf', OWL, '']);
    expect((await folder.exportTo('xmp', '')).refused).toEqual([]);
    await folder.change('a.xmp', folder.read('a.xmp').replace('wolf', 'lynx'));
    expect((await folder.words())[0]).toBe('wolf|lynx');
    expect((await folder.exportTo('xmp', '')).refused).toMatchObject([{ file: 'a.png' }]);
  });

  it('stay exports when they move with their item', async () => {
    const folder = folderOf();
    await folder.exportTo('xmp', '');
    await folder.engine().relocate(['a.png'], { directory: folder.at('z') });
    await folder.change('z/a.txt', 'wolf');
    expect([await folder.words(), existsSync(folder.at('z/a.xmp'))]).toEqual([[OWL, 'heron', 'wolf'], true]);
  });

  it('in a subfolder are no items, and go when their caption does', async () => {
    const folder = folderOf();
    await folder.exportTo('txt', 'out');
    await folder.change('a.txt', '');
    await folder.exportTo('txt', 'out');
    expect(await folder.words()).toEqual(['', OWL, 'heron']);
    expect(readdirSync(folder.at('out'))).toEqual(['b.txt', 'c.txt']);
  });
});

describe('a forced export', () => {
  it.each([
    ['the table of the captions', 't.csv', 'file_name,text,score\na.png,fox,3\ngone.png,owl,4\n'],
    ['a table that does not decode', 't.csv', Buffer.from('file_name,text\na.png,caf\xe9\n', 'latin1')],
    ['a table of unknown columns', 't.csv', 'x,y\na.png,fox\n'],
    ['a table of other pictures', 't.jsonl', '{"file_name": "z.png", "text": "fox"}\n'],
    ['a table outside the folder', '../t.csv', 'file_name,text\nfolder/a.png,fox\n'],
    ['a tag list', 'danbooru.csv', 'tag,category,count,aliases\n1girl,0,500,\nsolo,0,400,\n'],
    ['a sidecar', 'a.txt', 'fox'],
    ['an XMP file', 'z.xmp', 'mine'],
    ['a picture', 'z.JPG', 'mine'],
    ['a binary file', 'z.bin', 'RIFF\0'],
  ])('never replaces %s, by its name or through a link', async (_, name, content) => {
    const folder = folderOf({ 'b.txt': 'owl', [name]: content });
    symlinkSync(folder.at(name), join(folder.root, 'link.csv'));
    for (const out of [name, '../link.csv'])
      expect(await folder.exportTo('csv', out, { files: ['b.png'] })).toMatchObject({
        items: 0,
        refused: [{}],
      });
    expect(readFileSync(folder.at(name))).toEqual(Buffer.from(content));
  });

  it('leaves the sidecars that hold the captions, and counts those that are right already', async () => {
    const folder = folderOf({ 'a.txt': 'fox', 'b.txt': 'owl', 'list.csv': 'file,tags\nb.png,night\n' });
    expect(await folder.exportTo('txt', '')).toMatchObject({ items: 1, refused: [{ file: 'b.png' }] });
    expect([folder.read('a.txt'), folder.read('b.txt')]).toEqual(['fox', 'owl']);
  });

  it.each(['inside.csv', '../outside.csv'])('over %s is undone, and so is the first export', async (out) => {
    const long = Array.from({ length: 400 }, (_, at) => `${'long'.repeat(7)}_${at}`).join(', ');
    const folder = folderOf({ 'a.txt': long, 'b.txt': long, 'c.txt': long });
    await folder.exportTo('csv', out);
    const first = folder.read(out);
    expect(first.length).toBeGreaterThan(64 * 1024);
    await folder.change('a.txt', 'wolf');
    expect((await folder.exportTo('csv', out, { overwrite: false })).items).toBe(0);
    await folder.exportTo('csv', out);
    await folder.restart();
    expect(await folder.engine().undo()).toMatchObject({ restored: [out], refused: [] });
    expect([folder.read(out), (await folder.words())[0]]).toEqual([first, 'wolf']);
    await folder.engine().undo();
    expect(existsSync(folder.at(out))).toBe(false);
  });

  it('replaces a file that holds no captions, until undo', async () => {
    const folder = folderOf();
    writeFileSync(folder.at('../out.csv'), 'old');
    expect((await folder.exportTo('csv', '../out.csv')).items).toBe(3);
    await folder.engine().undo();
    expect(folder.read('../out.csv')).toBe('old');
  });
});
