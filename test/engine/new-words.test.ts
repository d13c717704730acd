import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { MeaningModel } from '../../src/engine/meanings/meaning-model';
import { standInMeanings } from '../fixtures/meanings';
import { drawPicture } from '../fixtures/pictures';
import { meaningOfWord, pictureOf } from '../fixtures/word-meanings';
import { termsIn, workspace } from '../fixtures/workspace';

const SUBJECTS = { sun: 'dog', sea: 'heron', grass: 'traffic light' };
const TRANSLATIONS = { hund: 'dog', reiher: 'heron', ampel: 'traffic light', wiese: 'grass', hound: 'dog' };
const termMeaning = (term) => meaningOfWord(TRANSLATIONS[term.toLowerCase()] ?? term);

/** Four pictures each of a dog (`sun`), a heron (`sea`) and a traffic light (`grass`), with no captions but those given. */
async function photos(files = {}, options = {}) {
  const spies = standInMeanings((file) => pictureOf(SUBJECTS[file.split('/').at(-2)]), termMeaning);
  const space = workspace(files);
  for (const family of Object.keys(SUBJECTS))
    for (const variant of [1, 2, 3, 4])
      space.write(`${family}/${variant}.png`, await drawPicture(family, variant));
  const engine = space.open({ preset: 'default', ...options });
  await engine.settled();
  const suggested = async (file, top = 10) => termsIn(await engine.suggest(file, { top }));
  const completed = async (file, text) => termsIn((await engine.complete(file, text)).items);
  return { ...space, engine, spies, suggested, completed };
}

const filesOf = (list) => list.map(({ file }) => file).sort();
const HERONS = [1, 2, 3, 4].map((variant) => `sea/${variant}.png`);

describe('a folder with no captions', () => {
  it('gets starter words, marked as new, for one picture and for a group', async () => {
    const { engine } = await photos();
    expect((await engine.suggest('sea/1.png'))[0]).toMatchObject({ term: 'heron', newFrom: 'starter' });
    expect((await engine.group(HERONS, 3)).suggestions[0]).toMatchObject({
      term: 'heron',
      newFrom: 'starter',
    });
    expect((await engine.evidence('sea/1.png', 'heron', 3)).sort()).toEqual(HERONS.slice(1));
  });

  it('completes what is typed by the picture, with ghost text', async () => {
    const { engine, completed } = await photos();
    expect(await engine.complete('sun/1.png', '')).toMatchObject({ ghost: 'dog' });
    expect(await engine.complete('sea/1.png', 'h')).toMatchObject({ ghost: 'eron' });
    expect((await completed('sun/1.png', 'h'))[0]).not.toBe('heron');
    expect(await completed('sun/1.png', 'dog, ')).not.toContain('dog');
  });

  it('lists the words that suit it, and those related to any word', async () => {
    const { engine } = await photos();
    expect(await engine.terms()).toEqual([]);
    expect(termsIn(await engine.terms({ newWords: true, top: 8 }))).toEqual(
      expect.arrayContaining(Object.values(SUBJECTS)),
    );
    expect(await engine.terms({ newWords: true, query: 'he', top: 1 })).toEqual([
      { term: 'heron', count: 0, newFrom: 'starter' },
    ]);
    expect(await engine.lookUp(['heron', 'ohwx'])).toEqual([
      { term: 'heron', count: 0, newFrom: 'starter' },
      { term: 'ohwx', count: 0 },
    ]);
    expect(termsIn(await engine.related('Reiher', 3))[0]).toBe('heron');
    expect(termsIn(await engine.related('heron', 8))).not.toContain('heron');
    expect((await engine.examples('Reiher', 4)).sort()).toEqual(HERONS);
  });

  it('finds the candidates for a word that no caption and no list has, less those dismissed', async () => {
    const { engine } = await photos();
    expect(filesOf(await engine.candidates('Reiher', { kind: 'lacking', top: 4 }))).toEqual(HERONS);
    await engine.dismiss('sea/1.png', 'Reiher');
    expect(filesOf(await engine.candidates('Reiher', { kind: 'lacking', top: 3 }))).toEqual(HERONS.slice(1));
    expect(await engine.candidates('Reiher', { kind: 'doubtful', top: 3 })).toEqual([]);
  });

  it('has a name proposed for each group', async () => {
    const { engine } = await photos();
    const lessons = await engine.next(3);
    expect(lessons).toHaveLength(3);
    for (const { file, names } of lessons) expect(names[0].term).toBe(SUBJECTS[file.split('/')[0]]);
  });

  it('gets nothing under the quick preset, and a sound gets no starter word', async () => {
    const quick = await photos({}, { preset: 'quick' });
    expect(await quick.suggested('sun/1.png')).toEqual([]);
    expect(await quick.completed('sun/1.png', 'do')).toEqual([]);
    await expect(quick.engine.related('dog', 3)).rejects.toThrow('No caption has');
    const { engine, completed, suggested } = await photos({ 'bark.wav': '' });
    expect(await engine.terms({ newWords: true, within: 'bark.wav' })).toEqual([]);
    expect([...(await completed('bark.wav', 'do')), ...(await suggested('bark.wav'))]).toEqual([]);
  });
});

describe('starter words', () => {
  it('obey the never-suggest list and dismissals, though a dismissed one still completes', async () => {
    const { engine, suggested, completed } = await photos();
    await engine.setRules('sea', { never: ['her*'] });
    expect([...(await suggested('sea/1.png')), ...(await completed('sea/1.png', 'he'))]).not.toContain(
      'heron',
    );
    await engine.dismiss('sun/1.png', 'Dog');
    expect(await suggested('sun/1.png')).not.toContain('dog');
    expect(await completed('sun/1.png', 'do')).toContain('dog');
    expect(await suggested('sun/2.png')).toContain('dog');
  });

  it('can be turned off for a directory, and that can be undone', async () => {
    const { engine, suggested, open, at } = await photos();
    await engine.setRules('sea', { starterWords: false });
    await engine.setRules('sea', { separate: false });
    expect(await engine.rules()).toMatchObject([{ directory: 'sea', starterWords: false }]);
    expect(await suggested('sea/1.png')).toEqual([]);
    expect(await suggested('sun/1.png')).toContain('dog');
    await engine.undo();
    expect(await suggested('sea/1.png')).toContain('heron');
    await engine.setRules('', { starterWords: false });
    const inner = open({ preset: 'default', folder: at('sea') });
    await inner.settled();
    expect((await inner.complete('1.png', 'he')).items).toEqual([]);
  });

  it.each([
    ['Grass, Blue Sky', 'Traffic Light'],
    ['Grass, Blue sky, Red car', 'Traffic light'],
    ['grass, long_hair, blue_sky', 'traffic_light'],
    ['grass, Anna, my_style', 'traffic light'],
  ])('are spelled like "%s"', async (caption, spelling) => {
    const { suggested } = await photos({ 'sun/1.txt': caption });
    expect(await suggested('grass/1.png')).toContain(spelling);
  });

  it.each(['dogs', 'hound'])('give way to the user\'s "%s"', async (own) => {
    const { suggested } = await photos({ 'sun/1.txt': own });
    const terms = await suggested('sun/2.png');
    expect(terms[0]).toBe(own);
    expect(terms).not.toContain('dog');
  });

  it('fade as captions accumulate', async () => {
    const chanceOf = async (files) =>
      (await (await photos(files)).engine.complete('sea/1.png', 'heron')).items[0].confidence;
    const captions = ['sun', 'grass'].flatMap((family) =>
      [1, 2, 3, 4].map((variant) => [`${family}/${variant}.txt`, `${family}, outdoors, day, town`]),
    );
    expect(await chanceOf(Object.fromEntries(captions))).toBeLessThan(await chanceOf({}));
  });

  it('stay out of captions in another language, named or not', async () => {
    const unnamed = await photos({ 'sun/1.txt': 'Hund, Wiese' });
    expect((await unnamed.suggested('sea/1.png')).sort()).toEqual(['Hund', 'Wiese']);
    const { engine } = await photos({ 'sun/1.de.txt': 'Hund', 'sun/1.en.txt': 'dog' });
    expect(termsIn(await engine.suggest('sea/1.png', { language: 'de' }))).toEqual(['Hund']);
    expect(termsIn(await engine.suggest('sea/1.png', { language: 'en' }))).toContain('heron');
  });

  it('stay beside names and trigger words, which are learned from their examples', async () => {
    const { engine, suggested } = await photos({ 'sun/1.txt': 'ohwx, Zbigniew' });
    expect(await suggested('sea/1.png')).toContain('heron');
    const found = await engine.candidates('ohwx', { kind: 'lacking', top: 3 });
    expect(filesOf(found)).toEqual(['sun/2.png', 'sun/3.png', 'sun/4.png']);
  });

  it('are not suggested again once we have written them, and nor are their synonyms', async () => {
    const { engine, suggested } = await photos();
    await engine.edit({ edits: [{ files: ['sun/1.png'], add: ['dog'] }], suggested: true });
    expect(await suggested('sun/1.png')).not.toContain('dog');
    await engine.edit({ edits: [{ files: ['sun/2.png'], add: ['dogs'] }] });
    await engine.settled();
    expect(await suggested('sun/1.png')).not.toContain('dogs');
    expect(await suggested('sun/3.png')).toContain('dogs');
  });
});

describe('a word list', () => {
  it('replaces the starter words, in any language, until it is deleted', async () => {
    const { engine, suggested, remove } = await photos({ 'words.txt': 'Ampel\nHund\nReiher\n' });
    expect((await engine.suggest('sea/1.png'))[0]).toMatchObject({ term: 'Reiher', newFrom: 'list' });
    expect((await suggested('sun/1.png')).sort()).toEqual(['Ampel', 'Hund', 'Reiher']);
    remove('words.txt');
    await engine.refresh(['words.txt']);
    expect((await suggested('sea/1.png'))[0]).toBe('heron');
  });

  it('needs no model for the words that we ship meanings of', async () => {
    const { spies, suggested } = await photos({ 'word list.txt': 'Heron\ntraffic_light\n' });
    expect((await suggested('grass/1.png'))[0]).toBe('traffic_light');
    expect(spies.embedTerm).not.toHaveBeenCalled();
  });

  it('has only its most promising words embedded if it is long, and chooses them once', async () => {
    const filler = Array.from({ length: 3000 }, (_, number) => `filler${number}`);
    const standIns = vi
      .spyOn(MeaningModel.prototype, 'standIns')
      .mockImplementation(async (words) => words.map((word) => termMeaning(word).slice()));
    onTestFinished(() => standIns.mockRestore());
    const { spies, suggested, completed, open } = await photos({
      'words.txt': [...filler, 'Reiher'].join('\n'),
    });
    expect((await suggested('sea/1.png'))[0]).toBe('Reiher');
    expect(await completed('sun/1.png', 'filler2999')).toContain('filler2999');
    expect(spies.embedTerm.mock.calls.length).toBeLessThanOrEqual(600);
    standIns.mockClear();
    const reopened = open({ preset: 'default' });
    await reopened.settled();
    expect(termsIn(await reopened.suggest('sea/1.png'))[0]).toBe('Reiher');
    expect(standIns).not.toHaveBeenCalled();
  });

  it('is not any file with "words" in its name', async () => {
    const { suggested } = await photos({ 'stop words.txt': 'the\nand\n' });
    expect((await suggested('sea/1.png'))[0]).toBe('heron');
  });
});
