import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { encode } from 'bmp-ts';
import sharp from 'sharp';
import { beforeAll, describe, expect, it } from 'vitest';
import { formatOf } from '../../src/captions';
import { inTime, parsedInTime } from '../../src/captions/time-limit';
import { readCsv, readJson } from '../../src/records';
import { sandbox } from '../cli/run-cli';
import { drawPicture } from '../fixtures/pictures';

const { root, store, json, run } = sandbox();
const keywords = (count) => Array.from({ length: count }, (_, at) => `k${at}`).join(', ');
const row = (name, text) => `{"file_name": "${name}.png", "text": ${text}}\n`;
const SENTENCE = 'The old fox sleeps in the snow by the river. ';
const FIGURE = '![A fox on the cover.](cover.png)\n\n';

/** Writes files and a picture for each stem. A number stands for a file of that size, which takes no room. */
async function folderOf(name, stems, files) {
  const picture = await drawPicture('sun', 1);
  const pictures = Object.fromEntries(stems.map((stem) => [`${stem}.png`, picture]));
  for (const [file, content] of Object.entries({ ...pictures, ...files })) {
    const path = join(root, name, file);
    mkdirSync(dirname(path), { recursive: true });
    const [head, size] = Array.isArray(content) ? content : [content];
    writeFileSync(path, head);
    if (size) truncateSync(path, size);
  }
}

/** The command line, with a small heap for each of its processes. */
async function capped(...args) {
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [resolve('dist/cli.js'), ...args, '--json', '--preset', 'offline', '--store', store],
    { cwd: root, env: { ...process.env, NODE_OPTIONS: '--max-old-space-size=200' }, maxBuffer: 1e8 },
  );
  return stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

const flat = () => sharp({ create: { width: 8, height: 8, channels: 3, background: 'red' } });

/** Pictures whose headers claim more pixels than their formats may have. */
async function hugePictures() {
  const jpegOf = async (progressive, side) => {
    const jpeg = await flat().jpeg({ progressive }).toBuffer();
    const frame = jpeg.indexOf(Buffer.of(0xff, progressive ? 0xc2 : 0xc0));
    jpeg.writeUInt16BE(side, jpeg.writeUInt16BE(side, frame + 5));
    return jpeg;
  };
  const bmp = encode({ width: 2, height: 2, data: Buffer.alloc(16) }).data;
  bmp.writeInt32LE(30_000, bmp.writeInt32LE(30_000, 18));
  const gif = await flat().gif().toBuffer();
  gif.writeUInt16LE(30_000, gif.writeUInt16LE(30_000, gif.lastIndexOf(Buffer.of(0x2c, 0, 0, 0, 0)) + 5));
  const tiff = await flat().tiff({ compression: 'lzw' }).toBuffer();
  for (const tag of [0, 1, 22])
    tiff.writeUInt16LE(40_000, tiff.indexOf(Buffer.of(tag, 1, 3, 0, 1, 0, 0, 0)) + 8);
  const heic = readFileSync('test/features/decode/sideways.heic');
  heic.writeUInt32BE(30_000, heic.writeUInt32BE(30_000, heic.indexOf('ispe') + 8));
  return {
    'wide.jpg': await jpegOf(false, 40_000),
    'progressive.jpg': await jpegOf(true, 30_000),
    'bitmap.bmp': bmp,
    'frames.gif': gif,
    'scan.tif': tiff,
    'phone.heic': heic,
    'map.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="32000" height="32000"/>',
    'map.txt': 'map',
  };
}

describe('a folder with a file past each limit, under a memory cap', () => {
  const deep = '['.repeat(100_000);
  const CASES = [
    ['big.txt', ['fox', 300_000], /262,144 bytes/],
    ['many.txt', keywords(10_001), /10,000 keywords/],
    ['word.txt', 'x'.repeat(10_001), /keyword has .* 10,000 characters/],
    ['colour.txt', '\x1b[32mfox, snow\x1b[0m', /colour codes/],
    ['nul.json', '{"caption": "A fox.\\u0000"}', /U\+0000/],
    ['nested.json', `{"caption": "A fox.", "x": ${deep}`, /200 levels/],
    ['sidecar.json', ['{"caption": "', 5e6], /4,194,304 bytes/],
    ['levels.xmp', `<x:xmpmeta xmlns:x="adobe:ns:meta/">${'<a>'.repeat(300)}`, /200 levels/],
    ['develop.xmp', ['<x:xmpmeta', 40e6], /33,554,432 bytes/],
    ['heavy.png', ['', 2.1e9], /2,000,000,000 bytes/],
    ['a/metadata.jsonl', [row('a', '"fox"'), 600e6], /530,000,000 bytes/],
    ['b/metadata.jsonl', row('a', '"fox"') + '{}\n'.repeat(1e6), /more memory than the limit/],
    ['c/metadata.csv', `file_name,text\na.png,fox${'\n'.repeat(1e7 + 1)}`, /10,000,000 lines/],
    ['d/metadata.jsonl', row('a', '"fox"') + row('b', deep), /Line 2: .*200 levels/],
    ['e/metadata.jsonl', row('a', `"${SENTENCE.repeat(6000)}"`), /a\.png: .*262,144 characters/],
    ['f/coco.json', `{"images": [{"file_name": "a.png"}${',{}'.repeat(1e6)}]}`, /more memory/],
    ['tags.csv', [`tag,count\n${'fox,1\n'.repeat(2000)}`, 70e6], /67,108,864 bytes/],
    ['quotes.md', `${FIGURE}${'> '.repeat(300)}fox`, /200 levels/],
    ['long.html', `<img src="cover.png">${SENTENCE.repeat(120_000)}`, /5,000,000 characters/],
    ['tome.md', [FIGURE, 33e6], /32,000,000 bytes/],
  ];
  const PIXELS = [
    ['wide.jpg', 1000],
    ['scan.tif', 1000],
    ['map.svg', 1000],
    ['progressive.jpg', 500],
    ['bitmap.bmp', 500],
    ['frames.gif', 500],
    ['phone.heic', 500],
  ];
  let problems;
  let captions;
  beforeAll(async () => {
    const stems = 'big many word colour nul nested sidecar levels develop d/a e/a tagged essay cover'.split(
      ' ',
    );
    await folderOf('past', stems, {
      ...Object.fromEntries(CASES),
      ...(await hugePictures()),
      'tagged.txt': keywords(2000),
      'essay.txt': SENTENCE.repeat(1000),
      'story.md': FIGURE + `${SENTENCE.repeat(10)}\n\n`.repeat(100),
    });
    [{ problems }] = await capped('index', 'past');
    captions = new Map((await capped('captions', 'past')).map((item) => [item.file, item]));
  }, 120_000);
  const said = (file) =>
    problems.flatMap((each) => ([each.file, each.path].includes(file) ? each.message : [])).join();

  it.each(CASES.map(([file, , message]) => [file, message]))('names %s and its limit', (file, message) => {
    expect(said(file)).toMatch(message);
  });

  it.each(PIXELS)('refuses %s for its pixels', (file, limit) => {
    expect(said(file)).toContain(`more than ${limit} megapixels`);
  });

  it('reads the other files and rows, long as they are', () => {
    expect(captions.get('tagged.png').keywords).toHaveLength(2000);
    expect(captions.get('essay.png').sentences).toHaveLength(1000);
    expect(captions.get('d/a.png').keywords).toEqual(['fox']);
    expect(captions.get('cover.png').sentences).toEqual(['A fox on the cover.']);
  });
});

describe('a document', () => {
  it('may be a long novel, while front matter past a limit costs only its own file', async () => {
    await folderOf('books', [], {
      'novel.md': `---\ntags: [war, peace]\n---\n${SENTENCE.repeat(100_000)}`,
      'nested.md': `---\ntags: [a]\nx: ${'['.repeat(5000)}\n---\n`,
      'fields.md': `---\ntags: [a]\n${'x: y\n'.repeat(30_000)}---\n`,
    });
    const { rows, stderr } = await json(['captions', 'books']);
    expect(rows.find(({ file }) => file === 'novel.md').keywords).toEqual(['war', 'peace']);
    expect(stderr).toMatch(/nested\.md.*200 levels/);
    expect(stderr).toMatch(/fields\.md.*100,000 characters/);
  });
});

describe('what is typed', () => {
  beforeAll(() => folderOf('typed', ['a', 'b'], { 'a.txt': 'fox, snow', 'b.txt': keywords(10_000) }));

  it('gets an error from `complete` past a limit, and the next line its answer', async () => {
    const texts = ['x '.repeat(140_000), keywords(10_002), 'x'.repeat(10_001), `${keywords(500)}, k999`];
    const input = texts.map((text) => `${JSON.stringify({ file: 'a.png', text })}\n`).join('');
    const { rows } = await json(['complete', 'typed', '--preset', 'offline'], input);
    expect(rows.map(({ error }) => error?.match(/[\d,]+ \w+/)[0])).toEqual([
      '262,144 characters',
      '10,000 keywords',
      '10,000 characters',
      undefined,
    ]);
    expect(rows[3].items).toContain('k9990');
  });

  it('changes no caption into one past a limit, and still changes the others', async () => {
    const { rows, stderr } = await json(['edit', 'typed', '--add', 'owl']);
    expect(rows.map(({ file }) => file)).toEqual(['a.png']);
    expect(stderr).toMatch(/b\.(png|txt).*10,000 keywords/);
  });

  it.each([
    ['a keyword', ['--add', 'x'.repeat(10_001)], /10,000 characters/],
    ['a query', ['--add', 'x', '--where', 'a '.repeat(5001)], /query .* 10,000 characters/],
    ['the brackets of a query', ['--add', 'x', '--where', '('.repeat(200)], /100 levels/],
  ])('is refused where %s is past its limit', async (_, options, message) => {
    const { status, stderr } = await run(['edit', 'typed', ...options]);
    expect(stderr).toMatch(message);
    expect(status).not.toBe(0);
  });
});

describe('a time limit', () => {
  it('stops work that does not end, and passes on the result or error of work that does', () => {
    expect(inTime(20, () => /(a+)+b/.test('a'.repeat(60)))).toBeUndefined();
    expect(parsedInTime('', () => ['read'])).toEqual(['read']);
    expect(() => parsedInTime('', () => JSON.parse('{'))).toThrow(SyntaxError);
  });
});

describe('a table', () => {
  it('names a row whose keywords hold colour codes, and never rewrites it', () => {
    const text = 'file_name,tags\na.png,"\x1b[32mfox, snow\x1b[0m"\nb.png,owl\n';
    const format = formatOf('metadata.csv', false);
    expect(format.read(text)).toMatchObject({
      rows: [{ name: 'b.png' }],
      faults: [expect.stringMatching(/a\.png.*colour codes/)],
    });
    const edited = format.edit(text, new Map([['a.png', [{ add: ['x'] }]]]), {
      style: { separator: ', ', ending: '' },
    });
    expect([edited.text, ...edited.refused.keys()]).toEqual([text, 'a.png']);
  });

  it('of records leaves out a line that nests too deeply', () => {
    const { rowNumbers, faults } = readJson(`{"a": 1}\n{"a": ${'['.repeat(300)}\n{"a": 2}`);
    expect([rowNumbers, faults[0].message]).toEqual([[1, 3], expect.stringContaining('200 levels')]);
  });

  it.each([
    ['a title', 'Report,,\n,,\n', ''],
    ['export details', '# Exported: today\n# Source: shop\n', ''],
    ['a code fence', '```csv\n', '```\n'],
    ['a total', '', 'Total,,4\n'],
  ])('of records reads the same with %s', (_, before, after) => {
    const plain = 'id,colour,weight\n1,red,1\n2,blue,3\n';
    expect(readCsv(before + plain + after).columns).toEqual(readCsv(plain).columns);
  });
});
