import { existsSync, readFileSync, renameSync } from 'node:fs';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { newXmp } from '../../src/captions/xmp/index';
import { drawPicture, makeCollection } from '../fixtures/pictures';
import { workspace } from '../fixtures/workspace';

const brief = (findings) =>
  findings.map(({ kind, file, term, other }) => [kind, file, term, other].filter(Boolean).join(' ')).sort();
const KEYWORDS = { kinds: ['missing', 'doubtful'] };

async function collectionWith(files) {
  const space = workspace();
  await makeCollection(space.folder);
  for (const [path, content] of Object.entries(files)) space.write(path, content);
  return { ...space, engine: space.open() };
}

/** One picture for each caption file named, and an engine that looks at none. */
async function captions(files, others = {}) {
  const picture = await drawPicture('sea', 1);
  const pictures = Object.keys(files).map((path) => [path.replace(/\.\w+$/, '.png'), picture]);
  const space = workspace({ ...Object.fromEntries(pictures), ...files, ...others });
  return { ...space, engine: space.open({ captionsOnly: true }) };
}
const numbered = (texts) => Object.fromEntries(texts.map((text, index) => [`${index}.txt`, text]));

describe('keywords', () => {
  const spoilt = { 'sun-1.txt': 'red, circle, sun, waves\n', 'sea-1.txt': 'blue, sea\n' };
  const expected = ['doubtful sun-1.png waves', 'missing sea-1.png waves'];

  it('finds nothing in a clean collection, nor in a rare term or a sentence', async () => {
    const { engine } = await collectionWith({
      'sun-1.txt': 'red, circle, sun, Ada',
      'sea-1.txt': 'blue, waves, sea, Ada',
      'grass-1.txt': 'green, stripes, tall grass\nA field that lies far from the sea.',
    });
    expect(await engine.audit()).toEqual([]);
  });

  it('finds a wrong and a lacking one, alike for one caption, and their fixes put them right', async () => {
    const { engine, read } = await collectionWith(spoilt);
    const findings = await engine.audit(KEYWORDS);
    expect(brief(findings)).toEqual(expected);
    for (const finding of findings) expect(await engine.auditItem(finding.file)).toEqual([finding]);
    expect(await engine.auditItem('sun-1.png', 'red, circle, sun')).toEqual([]);
    await engine.edit({ edits: findings.flatMap(({ fix }) => fix.edits) });
    expect([read('sun-1.txt'), read('sea-1.txt')]).toEqual(['red, circle, sun\n', 'blue, sea, waves\n']);
  });

  it('keeps to the never-suggest list and to dismissed suggestions', async () => {
    const { engine } = await collectionWith(spoilt);
    await engine.dismiss('sea-1.png', 'waves');
    expect(brief(await engine.audit(KEYWORDS))).toEqual([expected[0]]);
    await engine.setRules('', { never: ['wav*'] });
    expect(await engine.audit(KEYWORDS)).toEqual([]);
  });

  it('finds no fault with pictures that are only learned from', async () => {
    const { folder } = await collectionWith(spoilt);
    const own = workspace({ 'a.png': await drawPicture('sun', 1) });
    expect(await own.open({ rules: { learnFrom: [folder] } }).audit()).toEqual([]);
  });

  it('stay dismissed through a restart and a move, until that is taken back', async () => {
    const { engine, open, at } = await collectionWith(spoilt);
    for (const finding of await engine.audit(KEYWORDS)) await engine.dismissFinding(finding);
    for (const extension of ['png', 'txt']) renameSync(at(`sun-1.${extension}`), at(`sun-0.${extension}`));
    const later = open();
    expect(await later.audit(KEYWORDS)).toEqual([]);
    await later.dismissFinding({ id: '', kind: 'doubtful', file: 'sun-0.png', term: 'waves' }, false);
    expect(brief(await later.audit(KEYWORDS))).toEqual(['doubtful sun-0.png waves']);
  });
});

describe('pictures', () => {
  const DUPLICATES = { kinds: ['duplicate'] };

  it('pairs resized, recompressed, cropped and identical copies with the one to keep', async () => {
    const from = async (family) => sharp(await drawPicture(family, 2));
    const { engine } = await collectionWith({
      'small.webp': await (await from('sun')).resize(160).webp().toBuffer(),
      'rough.jpg': await (await from('sea')).jpeg({ quality: 25 }).toBuffer(),
      'cut.png': await sharp(await drawPicture('sun', 4))
        .extract({ left: 16, top: 8, width: 296, height: 224 })
        .toBuffer(),
      'same.png': await drawPicture('grass', 3),
    });
    const findings = await engine.audit(DUPLICATES);
    expect(brief(findings)).toEqual([
      'duplicate cut.png sun-4.png',
      'duplicate rough.jpg sea-2.png',
      'duplicate same.png grass-3.png',
      'duplicate small.webp sun-2.png',
    ]);
    expect(findings[0].fix.trash).toEqual(['same.png']);
  });

  it('keeps the findings for many copies few, and spares one copy', async () => {
    const picture = await drawPicture('sea', 1);
    const files = Array.from({ length: 100 }, (_, index) => [`${index}.png`, picture]);
    const findings = await workspace(Object.fromEntries(files)).open().audit();
    expect(findings.length).toBeLessThan(300);
    expect(new Set(findings.flatMap(({ fix }) => fix.trash)).size).toBe(99);
  });

  it('dismisses one pair alone, whichever of the two is later the better', async () => {
    const picture = await drawPicture('sea', 1);
    const { open, at } = workspace({ 'a.png': picture, 'b.png': picture, 'c.png': picture });
    const engine = open();
    const findings = await engine.audit(DUPLICATES);
    await engine.dismissFinding(findings.find(({ file }) => file === 'b.png'));
    renameSync(at('a.png'), at('z.png'));
    await engine.moved([{ from: 'a.png', to: 'z.png' }]);
    expect(brief(await engine.audit(DUPLICATES))).toEqual(['duplicate c.png b.png', 'duplicate z.png c.png']);
  });

  it('finds the picture that is like no other', async () => {
    const svg =
      '<svg xmlns="http://www.w3.org/2000/svg" width="320" height="240"><rect width="320" height="240" fill="white"/><path d="M0 0L320 240M320 0L0 240" stroke="black" stroke-width="30"/></svg>';
    const { engine } = await collectionWith({ 'odd.png': await sharp(Buffer.from(svg)).png().toBuffer() });
    expect(brief(await engine.audit({ kinds: ['outlier'] }))).toEqual(['outlier odd.png']);
  });
});

describe('spelling', () => {
  const SPELLING = { kinds: ['spelling'] };
  const common = 'sky, blue sky, mountain, tree, gray hair, sunset, cat, 1girl, horse, glass, plant';

  it('leads variants, slips and other forms to the usual keyword, and no different word', async () => {
    const { engine, read } = await captions(
      numbered([
        ...Array(4).fill(common),
        'Sky, blue_sky, mountian, trees, grey hair, sun set',
        '(sky:1.2), car, 2girls, house, glasses, plane',
        'Two cats sit under the mountains.',
      ]),
    );
    const findings = await engine.audit(SPELLING);
    expect(brief(findings)).toEqual([
      'spelling Sky sky',
      'spelling blue_sky blue sky',
      'spelling grey hair gray hair',
      'spelling mountian mountain',
      'spelling sun set sunset',
      'spelling trees tree',
    ]);
    await engine.edit({ edits: findings.flatMap(({ fix }) => fix.edits) });
    expect(read('4.txt')).toBe('sky, blue sky, mountain, tree, gray hair, sunset');
  });

  it('is checked in unsaved text, and is dismissed for every caption', async () => {
    const { engine } = await captions(numbered([...Array(4).fill(common), 'mountian']));
    const [finding] = await engine.auditItem('0.png', 'sky, mountian');
    expect(finding).toMatchObject({ path: '0.txt', term: 'mountian', other: 'mountain' });
    await engine.dismissFinding(finding);
    expect(await engine.audit(SPELLING)).toEqual([]);
  });
});

describe('orphans', () => {
  it('are captions without a picture, of which only plain ones can be deleted', async () => {
    const xmp = newXmp({ keywords: ['sea'], sentences: [] });
    const { engine, at, read } = await captions(numbered(['sea, sky']), {
      'gone.txt': 'sea, boat',
      'gone.jpg.xmp': xmp,
      '0_01.png.xmp': xmp,
      'clip.mp4': '',
      'clip.xmp': xmp,
      'clip.txt': 'sea',
      'README.txt': 'Pictures of the sea',
      'LICENSE.txt': 'Free',
      'classes.txt': 'sea\nsky',
      'metadata.csv': 'file_name,text\nnone.png,sea',
      'src/words.txt': 'alpha, beta',
      'package.json': '{"name": "x", "description": "A tool", "keywords": ["sea"]}',
    });
    const findings = await engine.audit({ kinds: ['orphan'] });
    expect(brief(findings)).toEqual(['orphan gone.jpg.xmp', 'orphan gone.txt']);
    await engine.repair(findings);
    expect(['gone.txt', 'gone.jpg.xmp'].map((path) => existsSync(at(path)))).toEqual([false, true]);
    await engine.undo();
    expect(read('gone.txt')).toBe('sea, boat');
  });
});

describe('the check for training', () => {
  it('repairs files in one batch that undo takes back', async () => {
    const files = {
      'a.txt': ' \n',
      'b.txt': Buffer.from('\ufeffsea, café', 'utf16le'),
      'c.txt': 'sky,\r\nsun\r\nsea\r\n',
      'd.caption': '\ufeffboat\nsea',
    };
    const { engine, at, read } = await captions(files, { 'c.jpg': 'x' });
    const findings = await engine.checkForTraining();
    expect(findings.map(({ kind, path, file }) => `${kind} ${path ?? file}`).sort()).toEqual([
      'byte order mark b.txt',
      'byte order mark d.caption',
      'empty a.txt',
      'later lines c.txt',
      'later lines d.caption',
      'mixed extensions d.caption',
      'shared stem c.png',
    ]);
    expect((await engine.repair(findings)).refused).toEqual([]);
    expect(['b.txt', 'c.txt', 'd.txt'].map(read)).toEqual(['sea, café', 'sky, sun, sea\r\n', 'boat, sea']);
    expect(brief(await engine.checkForTraining())).toEqual(['no caption a.png', 'shared stem c.png c.jpg']);
    await engine.undo();
    for (const [path, bytes] of Object.entries(files))
      expect(readFileSync(at(path))).toEqual(Buffer.from(bytes));
    expect(existsSync(at('d.txt'))).toBe(false);
  });

  it('leaves alone a file that is unsaved, has changed since, or whose new name is taken', async () => {
    const { engine, write, read } = await captions(
      { 'a.txt': '', 'b.txt': '', 'c.caption': 'sea' },
      { 'c.txt': '0 0.5 0.5 0.2 0.2' },
    );
    const findings = await engine.checkForTraining();
    write('a.txt', 'sea');
    const { batch, refused } = await engine.repair(findings, ['b.txt']);
    expect([batch, refused.map(({ path }) => path).sort()]).toEqual([undefined, ['b.txt', 'c.caption']]);
    expect(read('a.txt')).toBe('sea');
  });

  it('puts a missing or misplaced trigger word first', async () => {
    const { engine, read } = await captions(numbered([...Array(6).fill('ohwx, sea'), 'sea', 'sea, ohwx']));
    const findings = await engine.checkForTraining();
    await engine.edit({ edits: findings.flatMap(({ fix }) => fix.edits) });
    expect([findings.length, read('6.txt'), read('7.txt')]).toEqual([2, 'ohwx, sea', 'ohwx, sea']);
  });
});

describe('alt text', () => {
  it('keeps a dismissed picture away while its page is edited, and no other', async () => {
    const text = '![](a.png)\n\n![image](https://example.org/b.png)\n';
    const engine = workspace({ 'posts/page.md': text, 'other.md': '![](c.png)' }).open({
      captionsOnly: true,
    });
    const [first, second, ...others] = await engine.audit({ within: 'posts', kinds: ['alt text'] });
    expect([first, second, others]).toMatchObject([{ other: 'a.png', line: 1 }, { line: 3 }, []]);
    await engine.dismissFinding(first);
    expect(await engine.auditPage('posts/page.md', `Text\n\n${text}`)).toEqual([{ ...second, line: 5 }]);
  });
});
