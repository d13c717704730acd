import { describe, expect, it } from 'vitest';
import { drawPicture } from '../fixtures/pictures';
import { termsIn, workspace } from '../fixtures/workspace';

async function indexed(files) {
  const space = workspace(files);
  const engine = space.open();
  await engine.settled();
  return { ...space, engine };
}

/** Each caption is "English / German". */
async function photos(captions, english = 'en.txt') {
  const files = {};
  for (const [i, caption] of captions.entries()) {
    const [en, de] = caption.split(' / ');
    Object.assign(files, { [`${i}.png`]: await drawPicture('sun', i), [`${i}.${english}`]: en });
    if (de) files[`${i}.de.txt`] = de;
  }
  return indexed(files);
}

const CAPTIONS = [
  'dog, beach / Hund, Strand',
  'dog, gift / Hund, Geschenk',
  'cat, gift / Katze, Geschenk',
  'cat, beach / Katze, Strand',
  'poison, snake / Gift, Schlange',
  'poison, bottle / Gift, Flasche',
  'gift, bottle',
];

describe('two languages', () => {
  it('are attributes, whose words have counterparts', async () => {
    const { engine } = await photos(CAPTIONS);
    expect(await engine.attributes()).toEqual([
      { name: 'terms', kind: 'terms', items: 7 },
      { name: 'en', kind: 'language', items: 7 },
      { name: 'de', kind: 'language', items: 6 },
      { name: 'looks', kind: 'sense', items: 7 },
    ]);
    const first = async (attribute, term, to) => (await engine.goesWith({ attribute, term }, to))[0];
    expect(await first('en', 'dog', 'de')).toMatchObject({ term: 'Hund', count: 2 });
    expect(await first('en', 'gift', 'DE')).toMatchObject({ term: 'Geschenk' });
    expect(await first('de', 'gift', 'en')).toMatchObject({ term: 'poison' });
    const forItem = await engine.goesWith({ attribute: 'en', file: '6.png' }, 'de');
    expect(termsIn(forItem).slice(0, 3)).toEqual(expect.arrayContaining(['Geschenk', 'Flasche']));
  });

  it('keep terms, counts and related terms apart', async () => {
    const { engine } = await photos(CAPTIONS);
    expect(await engine.lookUp(['gift'], '0.de.txt')).toEqual([{ term: 'Gift', count: 2, language: 'de' }]);
    expect(await engine.lookUp(['gift'], '0.en.txt')).toEqual([{ term: 'gift', count: 3, language: 'en' }]);
    expect((await engine.examples('gift', 5, '0.de.txt')).sort()).toEqual(['4.png', '5.png']);
    expect(termsIn(await engine.terms({ query: 'g', within: '0.de.txt' }))).toEqual(['Geschenk', 'Gift']);
    expect(termsIn(await engine.terms({ query: 'gift' }))).toEqual(['gift', 'Gift']);
    const related = await engine.related('hund', 20);
    expect(termsIn(related).slice(0, 2).sort()).toEqual(['Geschenk', 'Strand']);
    expect(new Set(related.map(({ language }) => language))).toEqual(new Set(['de']));
  });

  it('may be one that files name and one that they do not', async () => {
    const { engine } = await photos(CAPTIONS, 'txt');
    expect(termsIn(await engine.goesWith({ attribute: 'de', term: 'Katze' }, 'terms'))[0]).toBe('cat');
    expect(termsIn(await engine.goesWith({ attribute: 'terms', term: 'cat' }, 'de'))[0]).toBe('Katze');
  });

  it('refuse what the collection does not have, and say what it has', async () => {
    const { engine } = await photos(CAPTIONS.slice(0, 2));
    const dog = { attribute: 'en', term: 'dog' };
    await expect(engine.goesWith(dog, 'sound')).rejects.toThrow('There are: terms, en, de, looks.');
    await expect(engine.goesWith(dog, '__proto__')).rejects.toThrow('No item has the attribute');
    await expect(engine.goesWith({ ...dog, attribute: 'de' }, 'en')).rejects.toThrow('No item has "dog"');
    await expect(engine.goesWith({ ...dog, attribute: 'looks' }, 'en')).rejects.toThrow('named by the file');
    await expect(engine.goesWith({ attribute: 'looks', file: 'none.png' }, 'en')).rejects.toThrow('none.png');
  });
});

const PAGES = {
  'bread.md': 'Knead the dough with flour and yeast, then bake the loaf in the oven.',
  'pizza.md': 'Stretch the dough, dust it with flour, add tomato and bake in the oven.',
  'buns.md': 'Sweet dough needs yeast, flour and butter.',
  'orbit.md': 'The rocket carries a satellite into orbit around the planet.',
  'launch.md': 'A rocket launch puts the satellite into a low orbit.',
  'moon.md': 'The moon is the satellite of our planet.',
};

describe('documents', () => {
  it('with no tags list their words, which have similar words and examples', async () => {
    const { engine } = await indexed(PAGES);
    expect(termsIn(await engine.terms({ top: 3 }))).toEqual(['dough', 'flour', 'satellite']);
    expect(await engine.terms({ query: 'roc' })).toEqual([{ term: 'rocket', count: 2, inText: true }]);
    expect(termsIn(await engine.related('Rocket', 2))).toEqual(['orbit', 'satellite']);
    expect((await engine.examples('yeast', 5)).sort()).toEqual(['bread.md', 'buns.md']);
    await expect(engine.related('absent', 2)).rejects.toThrow('"absent"');

    const related = await engine.goesWith({ attribute: 'topic', file: 'orbit.md' }, 'topic', { top: 2 });
    expect(related.map(({ file }) => file)).toEqual(['launch.md', 'moon.md']);
  });

  it('with tags list those, and still answer about their words', async () => {
    const tagged = (file, tags) => ({ [file]: `---\ntags: [${tags}]\n---\n${PAGES[file]}\n` });
    const { engine } = await indexed({
      ...PAGES,
      ...tagged('bread.md', 'baking, oven'),
      ...tagged('buns.md', 'baking'),
      ...tagged('orbit.md', 'space'),
    });
    expect(termsIn(await engine.terms())).toEqual(['baking', 'oven', 'space']);
    expect(await engine.lookUp(['Oven', 'Yeast', 'Absent'])).toEqual([
      { term: 'oven', count: 1 },
      { term: 'yeast', count: 2, inText: true },
      { term: 'Absent', count: 0 },
    ]);
    expect(termsIn(await engine.goesWith({ attribute: 'terms', term: 'baking' }, 'text'))[0]).toBe('yeast');
    expect(termsIn(await engine.goesWith({ attribute: 'text', term: 'rocket' }, 'terms'))[0]).toBe('space');
    const forPizza = await engine.goesWith({ attribute: 'topic', file: 'pizza.md' }, 'terms', { top: 2 });
    expect(termsIn(forPizza).sort()).toEqual(['baking', 'oven']);
  });

  it('in two languages give the counterparts of their words', async () => {
    const pairs = [
      ['The dog runs.', 'Der Hund rennt.'],
      ['The dog sleeps.', 'Der Hund schläft.'],
      ['The horse runs.', 'Das Pferd rennt.'],
      ['The horse sleeps.', 'Das Pferd schläft.'],
    ];
    const files = pairs.flatMap(([en, de], i) => [
      [`${i}.en.md`, en],
      [`${i}.de.md`, de],
    ]);
    const { engine } = await indexed(Object.fromEntries(files));
    expect(termsIn(await engine.goesWith({ attribute: 'en', term: 'sleeps' }, 'de'))[0]).toBe('schläft');
    expect(termsIn(await engine.related('hund', 5)).sort()).toEqual(['rennt', 'schläft']);
  });

  it('beside pictures lend them no words', async () => {
    const { engine } = await indexed({
      'a.png': await drawPicture('sun', 1),
      'b.png': await drawPicture('sun', 2),
      'README.md': 'These pictures are licensed freely.',
    });
    expect(await engine.terms()).toEqual([]);
    expect(await engine.lookUp(['licensed'])).toEqual([{ term: 'licensed', count: 0 }]);
  });
});
