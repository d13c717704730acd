import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import Papa from 'papaparse';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { parseCaption } from '../../src/captions';
import { tableFormatOf } from '../../src/captions/tables';
import { xmpFormat } from '../../src/captions/xmp';
import { draftExport } from '../../src/editing/export';

let root;
beforeEach(() => {
  root = fs.mkdtempSync(join(tmpdir(), 'captionwalk-export-'));
  fs.mkdirSync(join(root, 'photos'));
});
afterEach(() => fs.rmSync(root, { recursive: true }));

const item = (file, keywords = ['heron'], sentences = []) => ({ file, keywords, sentences });
async function run(format, out, items) {
  const { files, ...result } = await draftExport(
    { folder: join(root, 'photos'), format, out: join(root, out) },
    items,
  );
  for (const { path, text } of files.filter(({ text }) => text !== '')) {
    fs.mkdirSync(dirname(path), { recursive: true });
    fs.writeFileSync(path, text);
  }
  return result;
}
const read = (path) => fs.readFileSync(join(root, path), 'utf8');
const put = (path, content) => fs.writeFileSync(join(root, path), content);

const KEYWORDS = ['heron', 'blue_sky', '^_^', '=1+1', '2019', '青空', 'looking at viewer', 'say "hi"', '-x'];
const SENTENCES = ['A heron stands in the reeds.', 'a dog runs along a beach with a ball'];
const captions = fc.record({
  keywords: fc.shuffledSubarray(KEYWORDS, { minLength: 1 }),
  sentences: fc.shuffledSubarray(SENTENCES, { maxLength: 1 }),
});
const unstopped = ({ keywords, sentences }) => ({
  keywords,
  sentences: sentences.map((s) => s.replace(/\.$/, '')),
});

describe('an export', () => {
  it.each([
    ['txt', 'a.txt', (text) => parseCaption(text.split('\n')[0])],
    ['xmp', 'a.xmp', (text) => xmpFormat.read(text).rows[0].caption],
    ['jsonl', 'metadata.jsonl', (text) => tableFormatOf('a.jsonl').read(text).rows[0].caption],
    ['csv', 'metadata.csv', (text) => tableFormatOf('a.csv').read(text).rows[0].caption],
  ])('to %s reads back as meant', async (format, name, parse) => {
    await fc.assert(
      fc.asyncProperty(captions, async (caption) => {
        fs.rmSync(join(root, name), { force: true });
        expect(await run(format, '', [{ file: 'a.jpg', ...caption }])).toEqual({ items: 1, refused: [] });
        expect(unstopped(parse(read(name)))).toEqual(unstopped(caption));
      }),
    );
  });

  it('to COCO has every picture, and an annotation for each sentence and list', async () => {
    await run('coco', '', [
      item('a.jpg', []),
      { ...item('b.jpg', ['sea', 'sky'], ['A gull flies.']), size: [4, 3] },
    ]);
    expect(JSON.parse(read('captions.json'))).toMatchObject({
      images: [
        { id: 1, file_name: 'a.jpg' },
        { id: 2, file_name: 'b.jpg', width: 4, height: 3 },
      ],
      annotations: [
        { id: 1, image_id: 2, caption: 'A gull flies.' },
        { id: 2, image_id: 2, caption: 'sea, sky' },
      ],
    });
  });

  it('gives pictures of one stem a sidecar each, and an uncaptioned one none', async () => {
    put('photos/c.png', '');
    await run('txt', 'out', [item('x/a.jpg'), item('x/a.png'), item('b.jpg', []), item('c.jpg')]);
    const names = fs.readdirSync(join(root, 'out'), { recursive: true }).sort();
    expect(names).toEqual(['c.jpg.txt', 'x', join('x', 'a.jpg.txt'), join('x', 'a.png.txt')]);
  });

  it('names a keyword that a text file would split, and goes on', async () => {
    const result = await run('txt', 'out', [item('a.jpg', ['Doe, Jo']), item('b.jpg', ['sea'], ['Sunset'])]);
    expect(result).toMatchObject({ items: 1, refused: [{ file: 'a.jpg', message: /Doe, Jo/ }] });
    expect(read('out/b.txt')).toBe('Sunset, sea\n');
  });

  it.each(['jsonl', 'csv'])(
    'to %s starts with an item that has keywords, and keeps a comma inside one',
    async (format) => {
      await run(format, `a.${format}`, [item('b.jpg', []), item('a.jpg', ['Doe, Jo', 'sea'])]);
      const { rows } = tableFormatOf(`a.${format}`).read(read(`a.${format}`));
      expect(rows.map(({ caption }) => caption.keywords)).toEqual([['Doe, Jo', 'sea'], []]);
    },
  );

  it.each([
    ['m.jsonl', 'photos/x/a.jpg'],
    ['photos/m.jsonl', 'x/a.jpg'],
    ['photos/x/m.jsonl', 'a.jpg'],
    ['elsewhere/m.jsonl', 'x/a.jpg'],
  ])('to %s names the picture %s', async (out, name) => {
    await run('jsonl', out, [item('x/a.jpg')]);
    expect(JSON.parse(read(out)).file_name).toBe(name);
  });

  it.each(['=1+1', '+1', '-1', '@SUM(1)', '\t=1', '=a\nb'])(
    'keeps %j text in a spreadsheet',
    async (keyword) => {
      await run('spreadsheet', 'photos/a.csv', [item('=a.jpg', [keyword, 'x;=1'])]);
      expect(read('photos/a.csv')[0]).toBe('\ufeff');
      const cells = Papa.parse(read('photos/a.csv'), { delimiter: ',' }).data.flat();
      expect(cells.filter((cell) => /(?:^|;)[=+\-@\t\r]/.test(cell))).toEqual([]);
      expect(cells).toContain("'=a.jpg");
    },
  );
});
