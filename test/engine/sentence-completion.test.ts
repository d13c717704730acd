import { writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { drawPicture, FAMILIES } from '../fixtures/pictures';
import { termsIn, workspace } from '../fixtures/workspace';

const [SEA, OTHER] = ['sea', FAMILIES.find(({ name }) => name !== 'sea').name];
const BOAT = 'A small boat sails past Dover on the waves.';
const FOX = 'A small fox sleeps under the trees.';

/** Four captioned pictures of each of two kinds, and a fifth of each with no caption. */
async function collection(sea, other, files = {}) {
  const all = {};
  for (const [name, family, caption] of [
    ['a', SEA, sea],
    ['b', OTHER, other],
  ]) {
    for (let n = 1; n <= 5; n++) {
      all[`${name}${n}.png`] = await drawPicture(family, n);
      if (n < 5) all[`${name}${n}.txt`] = caption;
    }
  }
  const folder = workspace({ ...all, ...files });
  const engine = folder.open();
  await engine.settled();
  const list = async (text, file = 'a5.png') => termsIn((await engine.complete(file, text)).items);
  return { ...folder, engine, list };
}

describe('completion in a collection of sentences', () => {
  it('offers the next word from the first key on, as the collection writes it', async () => {
    const { engine, list } = await collection(BOAT, FOX);
    expect((await list(''))[0]).toBe('A');
    expect((await list('a'))[0]).toBe('A');
    expect((await list('A '))[0]).toBe('small');
    expect((await list('A small '))[0]).toBe('boat');
    expect((await list('A small ', 'b5.png'))[0]).toBe('fox');
    expect((await list('A small boat sails past d'))[0]).toBe('Dover');
    expect((await list(`${BOAT}\n`))[0]).toBe('A');
    expect(await list('A small boat, o')).toContain('on');
    expect(await engine.complete('a5.txt', 'A small b')).toMatchObject({
      start: 8,
      end: 9,
      // Dover is the name of other pictures' place.
      ghost: 'oat sails past',
    });
    expect(await engine.complete('a5.txt', 'A small bt sails', 9)).toMatchObject({
      start: 8,
      end: 10,
      ghost: undefined,
    });
    // "the" is a word and no term.
    expect(await list('A small boat sails past th')).toContain('the');
    expect(await list('boat, th')).not.toContain('the');
    expect(await list(`${BOAT} th`)).not.toContain('the');
  });

  it('learns from a saved sentence at once, but never for its own item', async () => {
    const { engine, list, at } = await collection(BOAT, FOX);
    expect(await list('A small z')).toEqual([]);
    writeFileSync(at('a1.txt'), 'A small zeppelin floats over the waves.');
    await engine.refresh(['a1.txt']);
    expect(await list('A small z')).toEqual(['zeppelin']);
    expect(await list('A small z', 'a1.png')).toEqual([]);
    expect(await list('A small z')).toEqual(['zeppelin']);
  });

  it('completes the keywords that follow a sentence as keywords', async () => {
    const { engine, list } = await collection(`${BOAT}\nblue sky, harbour`, `${FOX}\nred fur, den`);
    expect((await list('A sm'))[0]).toBe('small');
    expect((await list(`${BOAT}\nbl`))[0]).toBe('blue sky');
    expect((await list(`${BOAT} harbour, blue s`))[0]).toBe('blue sky');
    expect((await engine.complete('a5.txt', `${BOAT}\nblue s`)).start).toBe(BOAT.length + 1);
  });

  it('offers a trigger word, and then the sentence', async () => {
    const { list } = await collection(`ohwx, ${BOAT}`, `ohwx, ${FOX}`);
    expect((await list('oh'))[0]).toBe('ohwx');
    expect((await list('ohwx, A '))[0]).toBe('small');
  });

  it('leaves a collection of keywords alone, though one caption is a sentence', async () => {
    const { list } = await collection('blue sky, harbour', 'red fur, den', { 'b1.txt': FOX });
    expect((await list('')).slice(0, 2).sort()).toEqual(['blue sky', 'harbour']);
  });

  it('keeps to keywords in a field that holds nothing else', async () => {
    const { engine } = await collection(BOAT, FOX, { 'a5.json': '{"tags": ["boat"]}' });
    const { items } = await engine.complete('a5.json', '{"tags": ["th"]}', 13);
    expect(termsIn(items)).not.toContain('The');
    expect(termsIn((await engine.complete('a5.json', '{"tags": ["bo"]}', 13)).items)).toEqual(['boat']);
  });

  it('finds words in a script without spaces', async () => {
    const { engine } = await collection('一只小狗在草地上奔跑。', '一个男人在海边散步。');
    const { items, start, ghost } = await engine.complete('a5.txt', '一只小狗在草');
    expect([items[0].term, start, ghost]).toEqual(['草地', 5, expect.stringMatching(/^地上/)]);
  });
});
