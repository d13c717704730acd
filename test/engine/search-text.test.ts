import { describe, expect, it, vi } from 'vitest';
import { meaningOf, standInMeanings } from '../fixtures/meanings';
import { drawPicture, makeCollection } from '../fixtures/pictures';
import { workspace } from '../fixtures/workspace';

const SHOWS = { sea: 'heron water', sun: 'dog snow', grass: 'dog lawn' };
const shown = (file) => SHOWS[file.split('-')[0]] ?? 'wall';
const allOf = (family, count) => Array.from({ length: count }, () => expect.stringMatching(`^${family}-`));

async function opened(preset, files = {}) {
  const space = workspace();
  await makeCollection(space.folder);
  for (const [path, content] of Object.entries(files)) space.write(path, content);
  const engine = space.open({ preset });
  const find = async (search, top = 5, options = {}) =>
    (await engine.search(search, { top, ...options })).map(({ file }) => file);
  return { ...space, engine, find };
}

async function settled(preset, files) {
  const space = await opened(preset, files);
  await space.engine.settled();
  return space;
}

describe('a search by text, with meanings', () => {
  it('finds what no caption says, also when it is given as a term, and follows a filter', async () => {
    standInMeanings(shown);
    const { find } = await settled('default');
    expect(await find({ text: 'dog in snow' }, 11)).toEqual(allOf('sun', 11));
    expect(await find({ terms: ['heron'] }, 11)).toEqual(allOf('sea', 11));
    expect((await find({ text: 'heron' }, 3, { where: 'uncaptioned' })).sort()).toEqual([
      'sea-10.png',
      'sea-11.png',
      'sea-9.png',
    ]);
  });

  it('finds a name that the model cannot know, alone or among other words', async () => {
    standInMeanings(shown);
    const { find } = await settled('default', { 'grass-9.txt': 'Ohwx\n', 'sun-9.txt': 'Ohwx\n' });
    expect((await find({ text: 'ohwx' }, 2)).sort()).toEqual(['grass-9.png', 'sun-9.png']);
    expect(await find({ text: 'ohwx in snow' }, 1)).toEqual(['sun-9.png']);
    expect(await find({ text: 'ohwx in snow' }, 12)).toContain('grass-9.png');
  });

  it('learns from marks, from wrong ones alone too, and from examples', async () => {
    standInMeanings(shown);
    const { find } = await settled('default');
    for (const [right, wrong] of [
      ['sun', 'grass'],
      ['grass', 'sun'],
    ]) {
      const [yes, no] = [[`${right}-1.png`], [`${wrong}-1.png`, `${wrong}-2.png`]];
      const marked = await find({ text: 'dog', rounds: [{ right: yes, wrong: no }] }, 10);
      expect(marked).toEqual(allOf(right, 10));
      expect(marked).not.toContain(yes[0]);
      expect(await find({ text: 'dog', rounds: [{ right: [], wrong: no }] })).toEqual(allOf(right, 5));
      expect(await find({ text: 'dog', like: yes, unlike: no })).toEqual(allOf(right, 5));
    }
  });

  it('keeps an item that has the words but no meaning, through feedback', async () => {
    standInMeanings(shown);
    const { find } = await settled('default', { 'cut.png': 'no picture', 'cut.txt': 'herons\n' });
    expect(await find({ text: 'heron' }, 3)).toEqual(['cut.png', ...allOf('sea', 2)]);
    const rounds = [{ right: ['sea-1.png'], wrong: ['sun-1.png'] }];
    expect(await find({ text: 'heron', rounds }, 3)).toEqual(['cut.png', ...allOf('sea', 2)]);
  });

  it('answers from captions while meanings are still to come, and from meanings once they have', async () => {
    const { embedItem } = standInMeanings(shown);
    const answer = embedItem.getMockImplementation();
    let release;
    const held = new Promise((resolve) => {
      release = resolve;
    });
    embedItem.mockImplementation((file) => held.then(() => answer(file)));
    const { engine, find } = await opened('default', { 'grass-9.txt': 'Herons fly by.\n' });
    expect(await find({ text: 'heron' })).toEqual(['grass-9.png']);
    release();
    await engine.settled();
    expect(await find({ text: 'heron' }, 3)).toEqual(allOf('grass', 1).concat(allOf('sea', 2)));
  });

  it('sorts the gallery, and leaves filters and edits exact', async () => {
    standInMeanings(shown);
    const { engine } = await settled('default');
    const { files } = await engine.list({ sort: { text: 'heron' } });
    expect(files.slice(0, 11)).toEqual(allOf('sea', 11));
    expect(files).toHaveLength(33);
    expect(await engine.select({ where: 'heron' })).toEqual([]);
  });

  it('passes on a refusal of the model, cancels a superseded text, and reads a text once', async () => {
    const { embedText } = standInMeanings(shown);
    const { engine, find } = await settled('default');
    embedText.mockRejectedValueOnce(new Error('The text is too long.'));
    await expect(find({ text: 'dog and dog' })).rejects.toThrow('too long');

    let heard;
    embedText.mockImplementationOnce(async (text, signal) => {
      heard = signal;
      await new Promise((resolve) => signal.addEventListener('abort', resolve));
      return meaningOf(text);
    });
    const controller = new AbortController();
    const superseded = engine.search({ text: 'snow' }, { top: 3, signal: controller.signal });
    await vi.waitFor(() => expect(heard).toBeDefined());
    controller.abort();
    await expect(superseded).rejects.toThrow(/abort/i);
    expect(heard.aborted).toBe(true);

    embedText.mockClear();
    await find({ text: 'heron' });
    await find({ text: 'heron', rounds: [{ right: ['sea-1.png'], wrong: [] }] });
    expect(embedText).toHaveBeenCalledTimes(1);
  });
});

describe('a search by text, with no model', () => {
  it('finds the words of captions, folders and file names, in any number or spelling', async () => {
    const { find } = await settled('offline', {
      'sun-9.txt': 'Two dogs play in the snow.\n',
      'sun-10.txt': 'dog, grey_hair, ^_^\n',
      'sun-11.txt': '雪の中の犬。\n',
      'Cafés/IMG_4711.png': await drawPicture('sea', 40),
      'trip/IMG_4712.png': await drawPicture('sea', 41),
      'trip/oldLighthouse.png': await drawPicture('sea', 42),
    });
    expect(await find({ text: 'Dog in snow' })).toEqual(['sun-9.png', 'sun-10.png']);
    expect(await find({ text: 'gray hairs' })).toEqual(['sun-10.png']);
    expect(await find({ text: '^_^' }, 1)).toEqual(['sun-10.png']);
    expect(await find({ text: '犬と雪' })).toEqual(['sun-11.png']);
    expect(await find({ text: 'cafe' })).toEqual(['Cafés/IMG_4711.png']);
    expect(await find({ text: 'IMG_4712' }, 1)).toEqual(['trip/IMG_4712.png']);
    expect(await find({ terms: ['lighthouses'] })).toEqual(['trip/oldLighthouse.png']);
    expect(await find({ text: 'lighthouse' }, 5, { within: 'Cafés' })).toEqual([]);
    expect(await find({ terms: ['heron'] })).toEqual([]);
  });

  it.each(['offline', 'paper'])('goes on from a term to the items that look alike (%s)', async (preset) => {
    const { find } = await settled(preset);
    expect(await find({ text: 'Waves' }, 3, { where: 'uncaptioned' })).toEqual(allOf('sea', 3));
  });

  it('takes the signs of queries and patterns as text, and refuses an empty or very long one', async () => {
    const { find } = await settled('offline');
    for (const text of ['.*', '(', 'NOT "heron', '<img src=x>', '__proto__', '\\'])
      expect(await find({ text })).toEqual([]);
    await expect(find({ text: ' \n' })).rejects.toThrow('no words to search for');
    await expect(find({ text: 'dog '.repeat(1e5) })).rejects.toThrow('limit of 1,000 characters');
  });

  it('keeps the text in the log', async () => {
    const { engine, open } = await settled('offline');
    const search = { text: '<b>dogs</b> in snow', rounds: [{ right: ['sun-9.png'], wrong: [] }] };
    await engine.logSearch('one', search);
    await engine.close();
    expect(await open().searchLog()).toMatchObject([search]);
  });
});
