import { afterEach, describe, expect, it, vi } from 'vitest';
import type { PictureModel } from '../../src/compose/writing/writers';
import { Writer } from '../../src/engine/writer/writer';
import { drawPicture } from '../fixtures/pictures';
import { termsIn, workspace } from '../fixtures/workspace';

// The pictures are described without a model, and the writing model is the scripted one below.
vi.mock('../../src/engine/presets', async (original) => {
  const presets = await original<typeof import('../../src/engine/presets')>();
  return {
    ...presets,
    presetOf: (options) => ({ ...presets.presetOf(options), writingModel: 'smolvlm-500m' }),
  };
});
afterEach(() => vi.restoreAllMocks());

const SEEN = ' A| small| ze|pp|elin| floats| over| paris| with| the| word| "|SKY|"|.'.split('|');
const TOKENS = ['', ...SEEN, ' boat', ' sails'];

/** Expects the tokens of `SEEN` in their order, and hardly anything else. */
function scriptedModel(ready = Promise.resolve()) {
  const model: PictureModel = {
    endToken: 0,
    decode: (tokens) => tokens.map((token) => TOKENS[token]).join(''),
    encode(text) {
      if (!text) return [];
      const token = TOKENS.findIndex((piece) => piece && text.startsWith(piece));
      return [Math.max(token, 0), ...model.encode(text.slice(token > 0 ? TOKENS[token].length : 1))];
    },
    async next(_, answers) {
      await ready;
      return answers.map((answer) =>
        Float32Array.from(TOKENS, (_, token) => (token === (answer.at(-1) ?? 0) + 1 ? -0.001 : -12)),
      );
    },
  };
  vi.spyOn(Writer.prototype, 'isReady', 'get').mockReturnValue(true);
  return { model, asked: vi.spyOn(Writer.prototype, 'forItem').mockResolvedValue(model) };
}

async function collection(captions: string[], options = {}) {
  const files = { 'new.png': await drawPicture('sea', 0) };
  for (const [n, caption] of captions.entries())
    Object.assign(files, { [`${n}.png`]: await drawPicture('sea', n + 1), [`${n}.txt`]: caption });
  const engine = workspace(files).open(options);
  await engine.settled();
  return { engine, at: (text: string, more = {}) => engine.complete('new.png', text, undefined, more) };
}

const BOAT = 'A small boat sails past Paris with the word "SEA".';
const SHIP = 'A big ship lies in a harbour.';

describe("completion with the writing model's words", () => {
  it('makes whole words of tokens in a folder with no captions, and keeps to the never-suggest list', async () => {
    scriptedModel();
    const { engine, at } = await collection([]);
    const sentence = { sentencesOnly: true };
    for (const typed of ['', 'z', 'zep', 'zeppe'])
      expect(termsIn((await at(`A small ${typed}`, sentence)).items)).toEqual(['zeppelin']);
    expect((await at('A small Z', sentence)).items[0].term).toBe('Zeppelin');
    expect((await at('A small zeppelin fl')).ghost).toBe('oats over paris with the word');

    await engine.setRules('', { never: ['over paris', 'zepp*'] });
    expect((await at('A small z', sentence)).items).toEqual([]);
    expect((await at('A small zeppelin fl')).ghost).toBe('oats over');
  });

  it("answers at once in the editor, and then in the collection's spelling with the picture's lettering", async () => {
    let release: () => void;
    const { model } = scriptedModel(new Promise((resolve) => (release = resolve)));
    const { at } = await collection([BOAT, BOAT, SHIP, SHIP], { background: true });
    const early = await at('A small ');
    expect([early.items[0].term, early.pending]).toEqual(['boat', 'list']);
    const lettering = 'A small boat sails past Paris with the word "S';
    const unseen = await at(lettering);
    expect([unseen.items[0].term, unseen.ghost]).toEqual(['SEA', undefined]);

    release();
    const late = await at('A small ', { waitFor: 'ghost' });
    expect(termsIn(late.items).slice(0, 2)).toEqual(['zeppelin', 'boat']);
    expect(late.ghost).toMatch(/^zeppelin floats over Paris/);
    expect(await at('A small ')).toEqual({ ...late, pending: undefined });
    expect((await at(lettering, { waitFor: 'ghost' })).ghost).toBe('KY');

    vi.spyOn(model, 'next').mockRejectedValue(new Error('The writing model stopped.'));
    expect((await at('A big ', { waitFor: 'ghost' })).items[0].term).toBe('ship');
  });

  it.each([
    ['keywords', ['blue sky, harbour', 'boat, open sea'], ['', 'bo', 'boat, open s'], 'open sea'],
    ['German', ['Ein Boot fährt auf dem Meer.', 'Ein Schiff liegt im Hafen.'], ['', 'Ein Boot f'], 'fährt'],
  ])('leaves the model alone for %s', async (_, captions, texts, best) => {
    const { asked } = scriptedModel();
    const { at } = await collection(captions);
    for (const text of texts) expect((await at(text)).pending).toBeUndefined();
    expect((await at(texts.at(-1))).items[0].term).toBe(best);
    expect(asked).not.toHaveBeenCalled();
  });
});
