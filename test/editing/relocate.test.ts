import fs from 'node:fs';
import { basename } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { formatOf } from '../../src/captions/index';
import { folderWith } from './folder';

function moving(files) {
  const space = folderWith(files);
  const move = (items, directory, unsaved = []) =>
    space.writer.bare.relocate(
      space.catalogueIn(),
      items,
      (file) => space.at(`${directory}/${basename(file)}`),
      unsaved,
    );
  const names = () =>
    fs
      .readdirSync(space.folder, { recursive: true })
      .filter((name) => name.includes('.'))
      .sort();
  return { ...space, move, names };
}

function failRenames(code, when) {
  const rename = fs.renameSync;
  vi.spyOn(fs, 'renameSync').mockImplementation((from, to) => {
    if (when(from)) throw Object.assign(new Error(code), { code });
    rename(from, to);
  });
}

describe('moving items', () => {
  it.each([false, true])(
    'takes twins and sidecars along, and back (across file systems: %s)',
    async (across) => {
      const files = {
        'a.jpg': '1',
        'a.nef': '2',
        'a.txt': 'cat',
        'a.png': '3',
        'a.jpg.tags': '-> list',
        list: 'x, y',
      };
      const { move, names, now, writer } = moving(files);
      if (across) failRenames('EXDEV', (from) => !from.endsWith('.tmp'));
      const before = [names(), now()];
      expect(move(['a.jpg'], 'to').refused).toEqual([]);
      expect(names()).toEqual(['a.png', 'a.txt', 'to/a.jpg', 'to/a.jpg.tags', 'to/a.nef', 'to/a.txt']);
      expect((await writer.undo()).refused).toEqual([]);
      expect([names(), now()]).toEqual(before);
    },
  );

  it('refuses a namesake and an unsaved caption, and moves the rest', () => {
    const { move } = moving({
      'a.jpg': '',
      'to/a.txt': 'x',
      'b.jpg': '',
      'b.txt': 'x',
      'c.jpg': '',
      'd/c.jpg': '',
    });
    const { moved, refused } = move(['a.jpg', 'b.jpg', 'c.jpg', 'd/c.jpg'], 'to', ['b.txt']);
    expect([moved, refused.map(({ file }) => file)]).toEqual([['c.jpg'], ['a.jpg', 'b.jpg', 'd/c.jpg']]);
  });

  it('leaves an item whole when one of its files cannot move', () => {
    const { move, names } = moving({ 'a.jpg': '', 'a.txt': 'x', 'b.jpg': '' });
    failRenames('EBUSY', (from) => from.endsWith('a.txt'));
    expect(move(['a.jpg', 'b.jpg'], 'to').moved).toEqual(['b.jpg']);
    expect(names()).toEqual(['a.jpg', 'a.txt', 'to/b.jpg']);
  });

  it('keeps an item away while another file has its place, and clears a copy that a kill left', async () => {
    const { move, names, at, writer } = moving({ 'a.jpg': 'old', 'a.txt': 'x' });
    move(['a.jpg'], 'to');
    fs.writeFileSync(at('a.jpg'), 'new');
    expect((await writer.undo()).restored).toEqual([]);
    fs.writeFileSync(at('a.jpg'), 'old');
    await writer.undo();
    expect(names()).toEqual(['a.jpg', 'a.txt']);
  });

  it('renames a row in reach of its table, and turns any other into a sidecar', async () => {
    const row = (name) => `{"file_name": "${name}", "text": "x, y"}\n`;
    const { move, now, writer } = moving({
      's/a.jpg': '',
      's/b.jpg': '',
      's/metadata.jsonl': row('a.jpg') + row('b.jpg'),
    });
    move(['s/a.jpg'], 's/in');
    move(['s/b.jpg'], 'out');
    expect(now()).toEqual({ 's/metadata.jsonl': row('in/a.jpg'), 'out/b.txt': 'x, y' });
    await writer.undo();
    expect(now()).toEqual({ 's/metadata.jsonl': row('in/a.jpg') + row('b.jpg') });
  });

  it('keeps an item away, with its sidecar, while its row cannot come back', async () => {
    const { move, now, at, writer } = moving({
      's/a.jpg': '',
      's/metadata.csv': 'file_name,text\na.jpg,"x, y"\n',
    });
    move(['s/a.jpg'], 'out');
    fs.writeFileSync(at('s/metadata.csv'), 'file_name,text,notes\n');
    const { restored, refused } = await writer.undo();
    expect([restored, now()['out/a.txt']]).toEqual([[], 'x, y']);
    expect(refused.at(-1).message).toContain('changed since');
  });

  const pretty = (value) => JSON.stringify(value, null, 1);
  const record = (name) => ({ file_name: name, caption: 'A cat.' });
  it.each([
    ['t.jsonl', (names) => names.map((name) => `${JSON.stringify(record(name))}\r\n`).join('')],
    ['t.csv', (names) => `file_name,text\n${names.map((name) => `${name},"a\nb"\n`).join('')}`],
    ['list.json', (names) => pretty(names.map(record))],
    ['kohya.json', (names) => pretty(Object.fromEntries(names.map((name) => [name, { tags: 'a' }])))],
    [
      'coco.json',
      (names) =>
        pretty({
          images: names.map((name) => ({ id: name, file_name: name })),
          annotations: [...names, ...names].map((name) => ({ image_id: name, caption: 'A cat.' })),
        }),
    ],
  ])('removes rows from %s, and no other bytes', (path, write) => {
    const all = ['a.jpg', 'b.jpg', 'c.jpg', 'd.jpg'];
    fc.assert(
      fc.property(fc.subarray(all, { minLength: 1 }), (kept) => {
        const gone = new Set(all.filter((name) => !kept.includes(name)));
        expect(formatOf(path, false).removeRows(write(all), gone)).toBe(write(kept));
      }),
    );
  });
});
