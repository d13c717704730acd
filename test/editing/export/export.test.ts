import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import Papa from 'papaparse';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { textOf } from '../../../src/captions/caption';
import { decodeText, parseCaption } from '../../../src/captions/index';
import { tableFormatOf } from '../../../src/captions/tables/index';
import { xmpFormat } from '../../../src/captions/xmp/index';
import { renderExport } from '../../../src/editing/export/index';
import { hasExportShape } from '../../../src/scan/outputs/exported-table';

let root;
beforeEach(() => {
  root = fs.mkdtempSync(join(tmpdir(), 'captionwalk-export-'));
  fs.mkdirSync(join(root, 'photos'));
});
afterEach(() => fs.rmSync(root, { recursive: true }));

const item = (file, keywords = ['heron'], sentences = []) => ({ file, keywords, sentences });
async function run(format, out, items) {
  const { files, ...result } = await renderExport(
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

const keyword = fc.constantFrom(
  'ohwx',
  'blue_sky',
  '^_^',
  '2019',
  '青空',
  'red coat',
  'say "hi"',
  '(fox:1.2)',
  '<lora:my_style:0.8>',
  '{cat|dog}',
);
const list = fc
  .uniqueArray(keyword, { minLength: 2, maxLength: 4 })
  .chain((words) =>
    fc
      .constantFrom(', ', ',', ' ||| ', ';;;', ', BREAK, ')
      .map((mark) => `${words[0]}${mark}${words.slice(1).join(', ')}`),
  );
const prose = fc.constantFrom(
  'A heron stands in the reeds.',
  'A dog runs, and a boy looks on. It is late.',
  'The sign reads "Open, all day".',
);
/** Keywords, prose, and both in either order, on one line or two. */
const texts = fc.oneof(
  list,
  prose,
  fc.tuple(list, fc.constantFrom(', ', '\n'), prose).map((parts) => parts.join('')),
  fc.tuple(prose, fc.constantFrom(' ', '\n', '\r\n'), list).map((parts) => parts.join('')),
);

describe('an export of captions as they are written', () => {
  const draft = async (format, all) => {
    const items = all.map((text, at) => ({ file: `${at}.jpg`, ...parseCaption(text) }));
    const { files, refused } = await renderExport(
      { folder: join(root, 'photos'), format, out: join(root, 'photos') },
      items,
    );
    expect(refused).toEqual([]);
    return files;
  };
  const several = fc.array(texts, { minLength: 1, maxLength: 4 });

  it('to text files has the same bytes', async () => {
    await fc.assert(
      fc.asyncProperty(several, async (all) => {
        expect((await draft('txt', all)).map(({ text }) => text)).toEqual(all.map((text) => `${text}\n`));
      }),
    );
  });

  it.each(['jsonl', 'csv', 'spreadsheet', 'coco'])(
    'to %s reads back as its source, and is known for an export',
    async (format) => {
      await fc.assert(
        fc.asyncProperty(several, async (all) => {
          const [{ path, text }] = await draft(format, all);
          const { rows } = tableFormatOf(path).read(decodeText(Buffer.from(text)));
          const read = all.map((_, at) => rows.find(({ name }) => name === `${at}.jpg`).caption);
          expect(read.map(textOf)).toEqual(all);
          if (format !== 'coco') expect(read).toEqual(all.map(parseCaption));
          expect(hasExportShape(text)).toBe(true);
        }),
      );
    },
  );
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

  it('to COCO has every picture, and an annotation for each of its alternative captions', async () => {
    await run('coco', '', [
      item('a.jpg', []),
      { file: 'b.jpg', ...parseCaption('sea, sky, A gull flies.'), size: [4, 3] },
      { file: 'c.jpg', ...parseCaption('A gull flies.\nA bird is in the air.') },
    ]);
    expect(JSON.parse(read('captions.json'))).toMatchObject({
      images: [{ id: 1, file_name: 'a.jpg' }, { id: 2, file_name: 'b.jpg', width: 4, height: 3 }, { id: 3 }],
      annotations: [
        { id: 1, image_id: 2, caption: 'sea, sky, A gull flies.' },
        { id: 2, image_id: 3, caption: 'A gull flies.' },
        { id: 3, image_id: 3, caption: 'A bird is in the air.' },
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
    expect(read('out/b.txt')).toBe('sea, Sunset\n');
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
