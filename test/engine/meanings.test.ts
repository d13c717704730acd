import { copyFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Session } from '../../src/engine/session';
import { dot } from '../../src/math/index';
import { promptFor } from '../../src/suggest/new-words/index';
import { meaningOf, standInMeanings } from '../fixtures/meanings';
import { drawPicture, makeCollection } from '../fixtures/pictures';
import { writeTinyModels } from '../fixtures/seeded-meanings';
import { workspace } from '../fixtures/workspace';

async function photos() {
  const space = workspace();
  await makeCollection(space.folder);
  function session(options = {}) {
    const opened = new Session({ folder: space.folder, store: space.store, ...options }, {});
    onTestFinished(() => opened.close());
    return opened;
  }
  return { ...space, session };
}

const firstArguments = (spy) => spy.mock.calls.map(([first]) => first);
const soon = (check) => vi.waitFor(check, { timeout: 30_000 });

describe('the second pass', () => {
  it('settles once every picture and term has its meaning, the captioned pictures first', async () => {
    const { embedItem, embedTerm } = standInMeanings({});
    const { items, terms, meanings } = await (await photos()).open({ preset: 'default' }).settled();
    expect(meanings).toMatchObject({ done: items, total: items, pending: false });
    expect([embedItem.mock.calls.length, embedTerm.mock.calls.length]).toEqual([items, terms]);
    expect(firstArguments(embedItem).slice(0, 24).join()).not.toMatch(/-(9|10|11)\./);
  });

  it('is no part of the quick preset', async () => {
    const { find } = standInMeanings({});
    expect((await (await photos()).open({ preset: 'quick' }).settled()).meanings).toBeUndefined();
    expect(find).not.toHaveBeenCalled();
  });

  it('holds up neither suggestions nor the first pass', async () => {
    standInMeanings({}).embedItem.mockImplementation(() => new Promise(() => {}));
    const engine = (await photos()).open({ preset: 'default', background: true });
    expect(await engine.settled({ meanings: false })).toMatchObject({
      phase: 'ready',
      meanings: { done: 0, total: 33, pending: true },
    });
    await engine.focus('sea-9.png');
    expect((await engine.suggest('sea-9.png', { top: 3 })).map(({ term }) => term)).toContain('waves');
  });

  it('pauses for all but the item in front and a typed keyword', async () => {
    const { embedItem, embedTerm } = standInMeanings({});
    const space = await photos();
    const engine = space.open({ preset: 'default' });
    await engine.pause();
    await engine.focus('sea-9.png');
    space.write('sea-9.txt', 'heron');
    await engine.refresh(['sea-9.txt']);
    expect((await engine.settled()).phase).toBe('paused');
    expect(firstArguments(embedItem)).toEqual(['sea-9.png']);
    expect(firstArguments(embedTerm)).toContain('heron');
    await engine.resume();
    await engine.settled();
    expect(embedItem).toHaveBeenCalledTimes(33);
  });

  it('leaves out the uncaptioned items that a lazy engine is not asked about', async () => {
    const { embedItem } = standInMeanings({});
    const engine = (await photos()).open({ preset: 'default', lazyMeanings: true });
    await engine.settled();
    await engine.suggest('sun-9.png');
    expect(firstArguments(embedItem).slice(24)).toEqual(['sun-9.png']);
  });

  it('gives meanings to the commonest of very many terms, and to one that is typed later', async () => {
    const { embedTerm } = standInMeanings({});
    const space = await photos();
    for (const part of [1, 2, 3, 4, 5, 6, 7, 8])
      space.write(`sun-${part}.txt`, Array.from({ length: 300 }, (_, i) => `a${part}x${i}`).join(', '));
    const engine = space.open({ preset: 'default' });
    await engine.settled();
    expect(embedTerm).toHaveBeenCalledTimes(2000);
    expect(firstArguments(embedTerm).slice(0, 6)).toContain('waves');
    space.write('sea-9.txt', 'heron');
    await engine.refresh(['sea-9.txt']);
    await engine.settled();
    expect(firstArguments(embedTerm).slice(2000)).toEqual(['heron']);
  });

  it('reopens a large folder from one cached array', async () => {
    const { cachedItems, embedItem } = standInMeanings({});
    const space = await photos();
    const raw = { width: 1, height: 1, channels: 3 };
    const pixel = await sharp(Buffer.alloc(3), { raw }).png().toBuffer();
    for (let i = 0; i < 70; i++) space.write(`dots/${i}.png`, Buffer.concat([pixel, Buffer.from(`${i}`)]));
    const first = space.session();
    await first.settled();
    for (const spy of [cachedItems, embedItem]) spy.mockClear();
    const second = space.session();
    await second.settled();
    expect(second.meanings.ofItem('dots/7.png')).toEqual(first.meanings.ofItem('dots/7.png'));
    expect(second.status.meanings.known).toBe(103);
    expect([...cachedItems.mock.calls, ...embedItem.mock.calls]).toEqual([]);
  });

  it('reopens with the meanings of its commonest terms, but of none that has gone', async () => {
    const { cachedTerms, embedTerm } = standInMeanings({});
    const space = await photos();
    const keywords = Array.from({ length: 120 }, (_, i) => `word${i}`);
    space.write('sun-1.txt', keywords.join(', '));
    const first = space.session();
    await first.settled();
    for (const spy of [cachedTerms, embedTerm]) spy.mockClear();
    space.write('sun-1.txt', [...keywords.slice(1), 'heron'].join(', '));
    const second = space.session();
    await second.settled();
    expect(second.meanings.ofTerm('word7')).toEqual(first.meanings.ofTerm('word7'));
    expect(second.meanings.ofTerm('word0')).toBeUndefined();
    expect([firstArguments(cachedTerms), firstArguments(embedTerm)]).toEqual([[['heron']], ['heron']]);
  });

  it('covers a folder that is learned from', async () => {
    standInMeanings(() => 'water');
    const [space, other] = [workspace({ 'a.png': await drawPicture('sea', 20) }), await photos()];
    const session = other.session({ folder: space.folder, rules: { learnFrom: [other.folder] } });
    await session.settled();
    const [borrowed] = session.collections.borrowed.keys();
    expect(dot(session.meanings.ofItem(borrowed), meaningOf('water'))).toBeCloseTo(1, 3);
  });

  it('keeps working after the model fails, says why, and goes on when the model is back', async () => {
    const { embedItem } = standInMeanings({});
    embedItem.mockRejectedValueOnce(new Error('The word model stopped.'));
    const engine = (await photos()).open({ preset: 'default' });
    expect(await engine.settled()).toMatchObject({
      phase: 'ready',
      meanings: { pending: false, lack: { state: 'unavailable', message: 'The word model stopped.' } },
    });
    expect(await engine.problems()).toEqual([]);
    expect(await engine.suggest('sea-9.png')).not.toEqual([]);
    await engine.lookForModel();
    expect((await engine.settled()).meanings.lack).toBeUndefined();
    expect(new Set(firstArguments(embedItem).slice(1)).size).toBe(33);
  });

  it('tunes again once a downloaded model has given its meanings', async () => {
    standInMeanings({}).find.mockResolvedValueOnce({ state: 'absent' });
    const session = (await photos()).session({ background: true });
    await session.settled(undefined, true);
    const { scheduler } = session.collections.at('');
    expect([session.status.meanings.lack, scheduler.tuning.meanings]).toEqual([
      { state: 'absent' },
      undefined,
    ]);
    session.meanings.lookForModel();
    await soon(() => expect(scheduler.tuning.meanings).toBe('stand-in'));
  });
});

describe('with a model', () => {
  it('caches meanings by content, and shares the small model’s cache with the quick preset', async () => {
    const space = await photos();
    const modelFolder = join(space.root, 'models');
    writeTinyModels(modelFolder);
    await space.open({ preset: 'quick', modelFolder }).settled();
    const first = space.session({ modelFolder });
    await first.settled();
    expect(first.status).toMatchObject({ features: 'model', total: 0, meanings: { total: 33 } });
    const [item, term] = [first.meanings.ofItem('sun-9.png'), first.meanings.ofTerm('red')];
    expect(dot(item, item)).toBeCloseTo(1, 4);
    expect(dot(await first.meanings.ofText(promptFor('red').toUpperCase()), term)).toBeCloseTo(1, 3);
    copyFileSync(space.at('sun-9.png'), join(space.root, 'outside.png'));
    expect(await first.meanings.ofFile(join(space.root, 'outside.png'))).toEqual(item);
    await first.close();

    renameSync(space.at('sun-9.png'), space.at('moved.png'));
    const second = space.session({ modelFolder });
    await second.settled();
    expect(second.status.meanings.total).toBe(0);
    expect([second.meanings.ofItem('moved.png'), second.meanings.ofTerm('red')]).toEqual([item, term]);
    expect([...second.meanings.itemCosines(item, ['moved.png', 'sun-9.png'])]).toEqual([
      expect.closeTo(1, 4),
      Number.NaN,
    ]);
  });
});
