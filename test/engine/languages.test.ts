import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { drawPicture } from '../fixtures/pictures';
import { termsIn, workspace } from '../fixtures/workspace';

const CAPTIONS = [
  ['dog, meadow', 'Hund, Wiese'],
  ['dog, hotel', 'Hund, Hotel'],
  ['dog, gift', 'Hund, Geschenk'],
  ['cat, poison', 'Katze, Gift'],
  ['cat, meadow', 'Katze, Wiese'],
  ['cat, hotel', 'Katze, Hotel'],
  ['cat, sofa', 'Katze, Sofa'],
];

/** The pictures are all the same, so only words can tell them apart. `new.png` has what `files` give it. */
async function bilingual(files = {}, options = { captionsOnly: true }, captions = CAPTIONS) {
  const picture = await drawPicture('sea', 1);
  const items = captions.flatMap(([english, german], at) => [
    [`${at}.png`, picture],
    [`${at}.en.txt`, `${english}\n`],
    [`${at}.de.txt`, `${german}\n`],
  ]);
  const space = workspace({ ...Object.fromEntries(items), 'new.png': picture, ...files });
  const texts = (stem, folder = space.folder) =>
    Object.fromEntries(
      readdirSync(folder)
        .filter((name) => name.startsWith(`${stem}.`) && !name.endsWith('.png'))
        .map((name) => [name, readFileSync(join(folder, name), 'utf8').trim()]),
    );
  const engine = space.open(options);
  await engine.settled();
  return { ...space, engine, texts };
}

describe('with two languages', () => {
  it("completion and suggestions stay in the file's language, and draw on the other", async () => {
    const { engine } = await bilingual({ 'new.en.txt': 'dog' }, { captionsOnly: false });
    const offered = async (...query) => termsIn((await engine.complete(...query)).items);
    const german = await offered('new.de.txt', '');
    expect(german[0]).toBe('Hund');
    expect(german.toSorted()).toEqual(['Geschenk', 'Gift', 'Hotel', 'Hund', 'Katze', 'Sofa', 'Wiese']);
    expect(await offered('new.png', '', 0, { language: 'DE' })).toEqual(german);
    expect(await offered('new.png', 'Hund, Wi')).toEqual(['Wiese']);
    expect(await offered('new.en.txt', 'dog, ho')).toEqual(['hotel']);
    expect(await offered('new.de.txt', 'de')).toEqual([]);
    expect((await engine.suggest('new.de.txt'))[0]).toMatchObject({ term: 'Hund', language: 'de' });
    expect(termsIn(await engine.suggest('new.png')).sort()).toEqual([
      'cat',
      'gift',
      'hotel',
      'meadow',
      'poison',
      'sofa',
    ]);
    await expect(engine.suggest('new.png', { language: 'klingon' })).rejects.toThrow('not a language code');

    await engine.dismiss('new.png', 'Hund');
    await engine.setRules('', { never: ['Wiese'] });
    await expect
      .poll(async () => termsIn(await engine.suggest('new.png', { language: 'de' })).sort())
      .toEqual(['Geschenk', 'Gift', 'Hotel', 'Katze', 'Sofa']);
    expect((await engine.items(['new.png']))[0].dismissed).toEqual(['hund']);
  });

  it("sentences continue in the file's language", async () => {
    const pairs = [
      ['A dog runs in the snow.', 'Ein Hund rennt durch den Schnee.'],
      ['A cat sleeps on the sofa.', 'Ein Kater schläft auf dem Sofa.'],
    ];
    const files = { 'new.en.txt': 'A dog runs on the beach.' };
    const { engine } = await bilingual(files, { captionsOnly: false }, [
      ...pairs,
      ...pairs,
      ...pairs,
      pairs[1],
    ]);
    const german = termsIn((await engine.complete('new.de.txt', 'Ein ')).items);
    expect(german[0]).toBe('Hund');
    expect(german).not.toContain('dog');
    const english = termsIn((await engine.complete('new.en.txt', 'A dog runs in the s')).items);
    expect(english).toContain('snow');
    expect(english).not.toContain('Schnee');
    const described = await engine.describe('0.de.txt', 3);
    expect(described).not.toEqual([]);
    for (const { text } of described) expect(text).toMatch(/^Ein /);
  });

  it('a keyword is added to the file of its language alone, which is made if need be and unmade by undo', async () => {
    const { engine, texts } = await bilingual({ 'new.en.txt': 'hotel\n' });
    await engine.edit({ edits: [{ files: ['new.png'], add: ['Hotel'], language: 'de' }] });
    expect(texts('new')).toEqual({ 'new.en.txt': 'hotel', 'new.de.txt': 'Hotel' });
    await engine.undo();
    expect(texts('new')).toEqual({ 'new.en.txt': 'hotel' });
    await engine.edit({
      edits: [{ files: ['new.png'], add: ['Katze', 'zebra', 'cat', 'Hund'], sortAfter: 0 }],
    });
    expect(texts('new')).toEqual({ 'new.en.txt': 'cat, hotel, zebra', 'new.de.txt': 'Hund, Katze' });
  });

  it("a first caption is named as the folder's are", async () => {
    const picture = await drawPicture('sea', 1);
    const space = workspace({
      'a.png': picture,
      'a.png.pt_BR.caption': 'mar',
      'b.png': picture,
      'c.png': picture,
    });
    const edits = [
      { files: ['b.png'], add: ['sol'] },
      { files: ['c.png'], set: { keywords: ['lua'] } },
    ];
    await space.open({ captionsOnly: true }).edit({ edits });
    expect([space.read('b.png.pt_BR.caption'), space.read('c.png.pt_BR.caption')]).toEqual(['sol', 'lua']);
  });

  it('the only caption to name no language is offered the usual one', async () => {
    const { engine } = await bilingual({ 'new.txt': 'cat, hotel' });
    expect(termsIn((await engine.complete('new.txt', 'cat, hotel, ')).items).sort()).toEqual([
      'dog',
      'gift',
      'meadow',
      'poison',
      'sofa',
    ]);
  });

  it('a subfolder whose captions name no language stays that way', async () => {
    const picture = await drawPicture('sea', 1);
    const { engine, read } = await bilingual({
      'old/a.png': picture,
      'old/a.txt': 'sea',
      'old/b.png': picture,
    });
    expect(termsIn(await engine.suggest('old/b.png'))).toEqual(['sea']);
    await engine.edit({ edits: [{ files: ['old/b.png'], add: ['dog'] }] });
    expect(read('old/b.txt')).toBe('dog');
  });

  it('an edit reaches every language, or only the one named', async () => {
    const { engine, texts } = await bilingual();
    const edit = (file, change) => engine.edit({ edits: [{ files: [file], ...change }] });
    await edit('1.png', { remove: ['hotel'] });
    expect(texts(1)).toEqual({ '1.en.txt': 'dog', '1.de.txt': 'Hund' });
    await edit('5.png', { rename: [{ from: 'hotel', to: 'Gasthof' }], language: 'de' });
    expect(texts(5)).toEqual({ '5.en.txt': 'cat, hotel', '5.de.txt': 'Katze, Gasthof' });
    await edit('6.png', { set: { keywords: ['Kissen', 'Katze'] }, language: 'de' });
    expect(texts(6)).toEqual({ '6.en.txt': 'cat, sofa', '6.de.txt': 'Kissen, Katze' });
    await edit('0.png', { set: { keywords: ['dog', 'meadow', 'Wiese'] } });
    expect(texts(0)).toEqual({ '0.en.txt': 'dog, meadow', '0.de.txt': 'Wiese' });
  });

  it('an unreadable file stops only the edits that would reach it', async () => {
    const { engine, texts } = await bilingual({ 'new.de.txt': Buffer.from('Bär', 'latin1') });
    const edit = (language) => engine.edit({ edits: [{ files: ['new.png'], add: ['x'], language }] });
    expect((await edit('de')).refused).toMatchObject([{ path: 'new.de.txt' }]);
    expect((await edit('en')).refused).toEqual([]);
    expect(texts('new')['new.en.txt']).toBe('x');
  });

  it('a word of both is two terms, with references of their own', async () => {
    const { engine } = await bilingual();
    const found = await engine.keywordAt('3.de.txt', 'Katze, Gift', 8);
    expect(found).toMatchObject({ term: 'Gift', count: 1, language: 'de' });
    const paths = async (language?) =>
      (await engine.references('gift', {}, language)).map(({ path }) => path);
    expect(await paths('de')).toEqual(['3.de.txt']);
    expect(await paths()).toEqual(['2.en.txt', '3.de.txt']);
    expect(await engine.holders(['gift'], '')).toEqual(['2.png', '3.png']);
  });

  it('what we wrote is no evidence until it is reviewed', async () => {
    const { engine } = await bilingual();
    await engine.edit({ edits: [{ files: ['new.png'], add: ['Hund'], language: 'de' }], suggested: true });
    await expect.poll(() => engine.select({ where: 'unreviewed' })).toEqual(['new.png']);
    expect(await engine.lookUp(['Hund'])).toMatchObject([{ term: 'Hund', count: 3 }]);
  });

  it('all files of an item move with it, and are exported apart', async () => {
    const { engine, texts, root } = await bilingual();
    const before = texts(0);
    await engine.export({ format: 'txt', out: join(root, 'out') });
    expect(texts(0, join(root, 'out'))).toEqual(before);
    await engine.export({ format: 'jsonl', out: join(root, 'all.jsonl'), files: ['0.png'] });
    expect(JSON.parse(readFileSync(join(root, 'all.jsonl'), 'utf8'))).toMatchObject({
      text: 'dog, meadow',
      tags_de: ['Hund', 'Wiese'],
    });
    await engine.relocate(['0.png'], { directory: join(root, 'moved') });
    expect([texts(0), texts(0, join(root, 'moved'))]).toEqual([{}, before]);
    await engine.undo();
    expect(texts(0)).toEqual(before);
  });

  it('the audit compares spellings within a language only, and finds no orphan in a translation', async () => {
    const captions = [...Array(6).fill(['hotel, red', 'Gasthof, rot']), ['hotels, red', 'Hotels, rot']];
    const { engine, texts } = await bilingual(
      { 'gone.de.txt': 'Gasthof' },
      { captionsOnly: false },
      captions,
    );
    expect(await engine.audit({ kinds: ['orphan'] })).toMatchObject([{ file: 'gone.de.txt' }]);
    const findings = await engine.audit({ kinds: ['spelling'] });
    expect(findings).toMatchObject([{ term: 'hotels', other: 'hotel' }]);
    await engine.edit({ edits: findings[0].fix.edits });
    expect(texts(6)).toEqual({ '6.en.txt': 'hotel, red', '6.de.txt': 'Hotels, rot' });
  });
});

describe('sounds and clips', () => {
  const cue = (words) => `1\n00:00:01,000 --> 00:00:02,000\n${words}\n`;

  it('take their subtitles along, leave them unwritten, and name an unreadable one', async () => {
    const files = {
      'a.mp4': '',
      'a.en.srt': cue('A heron'),
      'b.wav': '',
      'b.srt': Buffer.from(cue('Bär'), 'latin1'),
    };
    const space = workspace(files);
    const engine = space.open({ captionsOnly: true });
    expect(await engine.problems()).toMatchObject([{ file: 'b.wav', path: 'b.srt' }]);
    const { refused } = await engine.edit({ edits: [{ files: ['a.mp4', 'b.wav'], add: ['bird'] }] });
    expect([refused, space.read('a.txt').trim()]).toEqual([[], 'bird']);
    await engine.relocate(['a.mp4'], { directory: space.at('done') });
    expect([existsSync(space.at('a.en.srt')), space.read('done/a.en.srt')]).toEqual([
      false,
      files['a.en.srt'],
    ]);
    space.write('b.srt', cue('Bär'));
    await engine.refresh(['b.srt']);
    expect(await engine.problems()).toEqual([]);
  });

  it('leave the sidecar of a picture with their stem writable, and rows name them', async () => {
    const picture = await drawPicture('sea', 1);
    const space = workspace({
      ...{ 'a.png': picture, 'a.mp4': '', 'a.txt': 'sea', 'b.png': picture, 'b.opus': '', 'c.aiff': '' },
      'labels.csv': 'file_name,tags\nb,wave\nb.opus,surf\nc.aiff,gull\n',
    });
    const engine = space.open({ captionsOnly: true });
    await engine.edit({ edits: [{ files: ['a.png'], add: ['blue'] }] });
    expect(space.read('a.txt')).toBe('sea, blue');
    const items = await engine.items(['b.png', 'b.opus', 'c.aiff']);
    expect(items.map(({ keywords }) => keywords)).toEqual([['wave'], ['surf'], ['gull']]);
  });
});
