import { describe, expect, it } from 'vitest';
import { drawPicture } from '../fixtures/pictures';
import { termsIn, workspace } from '../fixtures/workspace';

const DANBOORU = `1girl,0,900,1girls
smile,0,800,smiling
blue_eyes,0,700,
grey_hair,0,600,"gray_hair,silver_hair"
white_hair,0,550,silver_hair
animal_ears,0,500,kemonomimi
cat_ears,0,400,nekomimi
red_hat,0,300,
some_painter_(style),1,200,painter_(old)
`;
const IMPLICATIONS = 'id,antecedent_name,consequent_name,status\n1,cat_ears,animal_ears,active\n';
const KINDS = ['alias', 'unknown tag'];

async function tagged(captions, lists = { 'danbooru.csv': DANBOORU }, options = { captionsOnly: true }) {
  const space = workspace(lists);
  for (const [at, caption] of captions.entries()) {
    space.write(`${at}.png`, await drawPicture('sun', at + 1));
    if (caption) space.write(`${at}.txt`, caption);
  }
  const engine = space.open(options);
  await engine.settled();
  const found = async (kinds = KINDS) =>
    (await engine.audit({ kinds }))
      .map(({ kind, term, other, fix }) => [kind, term, fix ? other : undefined])
      .sort();
  return { ...space, engine, found };
}

describe('the audit, with a tag list', () => {
  it("replaces an alias in the caption's own spelling, and never one of two tags", async () => {
    const { engine, found, read } = await tagged([
      '1girl, (gray hair:1.2), blue eyes, painter \\(old\\)\n',
      '1girl, silver_hair, gray_hair',
    ]);
    expect(await found()).toEqual([
      ['alias', '(gray hair:1.2)', 'grey hair'],
      ['alias', 'gray_hair', 'grey_hair'],
      ['alias', 'painter \\(old\\)', 'some painter \\(style\\)'],
      ['alias', 'silver_hair', undefined],
    ]);
    await engine.edit({
      edits: (await engine.audit({ kinds: KINDS })).flatMap(({ fix }) => fix?.edits ?? []),
    });
    expect(read('0.txt')).toBe('1girl, (grey hair:1.2), blue eyes, some painter \\(style\\)\n');
    expect(read('1.txt')).toBe('1girl, silver_hair, grey_hair');
  });

  it('finds what the list lacks, and has a fix only for a slip or another form', async () => {
    const { engine, found } = await tagged([
      '1girl, blue_eyez, smiel',
      'smile, red_cat, cat_ear, 2girl, zorbly_hair',
    ]);
    expect(await found()).toEqual([
      ['unknown tag', '2girl', undefined],
      ['unknown tag', 'blue_eyez', 'blue_eyes'],
      ['unknown tag', 'cat_ear', 'cat_ears'],
      ['unknown tag', 'red_cat', undefined],
      ['unknown tag', 'smiel', 'smile'],
      ['unknown tag', 'zorbly_hair', undefined],
    ]);
    expect(await engine.auditItem('0.png', 'smile, blue_eyeshadow')).toMatchObject([
      { kind: 'unknown tag', file: '0.png', path: '0.txt', other: 'blue_eyes' },
    ]);
  });

  it('spares trigger words, marks, loaders, quality tags, sentences and other languages', async () => {
    const { found } = await tagged([
      'ohwx, masterpiece, score_9, 1girl, BREAK, ((smile)), <lora:mine:0.8>, 2024',
      'ohwx, 1girl, {red|blue} hat, by some painter (style). She stands in a field of wheat.',
      'zwx, my outfit ||| smile',
      'Hund, Wiese, Himmel',
    ]);
    expect(await found()).toEqual([]);
  });

  it('holds captions to a bare list of words only if they mostly keep to it', async () => {
    const captions = ['heron, reeds, lake', 'lake, heron, zorb', 'reeds, lake'];
    expect(await (await tagged(captions, { 'words.txt': 'heron\negret\n' })).found()).toEqual([]);
    expect(await (await tagged(captions, { 'words.txt': 'heron\nreeds\nlake\n' })).found()).toEqual([
      ['unknown tag', 'zorb', undefined],
    ]);
  });

  it('says nothing twice, and never respells a tag as its commoner alias', async () => {
    const usual = Array.from({ length: 4 }, () => '1girl, blue_eyes, gray_hair');
    const { found } = await tagged([...usual, '1girl, blue_eeys, grey_hair']);
    expect((await found([...KINDS, 'spelling'])).filter(([kind]) => kind !== 'alias')).toEqual([
      ['unknown tag', 'blue_eeys', 'blue_eyes'],
    ]);
  });

  it('makes one finding of an unknown word that many captions have, with a fix for all', async () => {
    const { engine, read } = await tagged(Array.from({ length: 4 }, () => 'smile, cat_ear'));
    const findings = await engine.audit({ kinds: KINDS });
    expect(findings).toMatchObject([{ fix: { label: 'Change to “cat_ears” in 4 captions' } }]);
    await engine.edit({ edits: findings[0].fix.edits });
    expect(read('3.txt')).toBe('smile, cat_ears');
  });

  it('dismisses a word for every caption, and follows edits to the list', async () => {
    const { engine, found, write } = await tagged(['1girl, zorb', 'smile, zorb', 'blue_eyes, quux']);
    const zorb = (await engine.audit({ kinds: KINDS })).find(({ term }) => term === 'zorb');
    await engine.dismissFinding(zorb);
    expect(await found()).toEqual([['unknown tag', 'quux', undefined]]);
    write('danbooru.csv', `${DANBOORU}quux,0,1,\na,0,1,b\nb,0,1,a\nbroken,0,1,"x\n`);
    await engine.refresh(['danbooru.csv']);
    expect(await found()).toEqual([]);
    expect((await engine.problems()).map(({ path, message }) => `${path}: ${message}`)).toEqual([
      'danbooru.csv: Line 13 has a quote that is never closed.',
      'danbooru.csv: A cycle of aliases is not followed: “b”, “a”.',
    ]);
  });
});

describe('suggestions, with a tag list', () => {
  const lists = { 'danbooru.csv': DANBOORU, 'tag_implications.csv': IMPLICATIONS };

  it('put a tag before its alias, however much the alias is used', async () => {
    const { engine } = await tagged(['gray hair, smile', 'gray hair, blue eyes', 'gray hair', ''], lists, {});
    const suggested = await engine.suggest('3.png');
    expect(suggested[0]).toMatchObject({ term: 'grey hair', category: 'general' });
    expect(termsIn(suggested)).not.toContain('gray hair');
    expect(termsIn(await engine.suggest('3.png', { text: 'grey_hair' }))).not.toContain('gray hair');
    expect(termsIn((await engine.complete('3.png', 'gra')).items).slice(0, 2)).toEqual([
      'grey hair',
      'gray hair',
    ]);
  });

  it('raise what the keywords imply, and what likely ones do, unless it was dismissed', async () => {
    const { engine } = await tagged(['cat_ears, smile', 'cat_ears, red_hat', 'cat_ears', ''], lists, {});
    expect((await engine.suggest('3.png', { text: 'nekomimi' }))[0].term).toBe('animal_ears');
    expect(termsIn(await engine.suggest('3.png')).slice(0, 2)).toEqual(['cat_ears', 'animal_ears']);
    await engine.dismiss('2.png', 'animal_ears');
    expect(termsIn(await engine.suggest('2.png'))).not.toContain('animal_ears');
  });

  it("raise a tree's parents, but not its headings, nor those of a name with two places", async () => {
    const tree = '[WHAT]\n\tBird\n\t\tHeron\nPlaces\n\tParis\nPeople\n\tParis\n';
    const { engine } = await tagged(['Heron', 'Paris'], { 'keywords.txt': tree }, {});
    expect(termsIn(await engine.suggest('0.png'))).toEqual(['Bird', 'Paris']);
    expect(termsIn(await engine.suggest('1.png'))).not.toContain('Places');
    expect((await engine.items(['0.png']))[0].categories).toEqual(['WHAT']);
  });
});
