import { describe, expect, it } from 'vitest';
import { AdaptedLanguageModel } from '../../../src/compose/completion/adapted-language-model';
import { SentenceCorpus } from '../../../src/compose/completion/corpus';
import { CollectionWords } from '../../../src/compose/writing/collection-words';
import { captionsByModel } from '../../../src/compose/writing/model-captions';
import { briefWith, deskWith, scriptedModel } from './scripted';

const SOFA = { 'A cat sleeps on a sofa.': 0.55, 'A cat sleeps on a couch.': 0.45 };
const write = async (answers, brief = {}, desk = {}) =>
  (await captionsByModel(scriptedModel(answers), briefWith(brief), deskWith(desk))).map(({ text }) => text);

describe("the built-in model's captions", () => {
  it('are its likeliest, without its preamble, and arrive as drafts', async () => {
    const drafts: string[] = [];
    const answers = { 'In this image we can see a cat.': 5, ...SOFA };
    expect(await write(answers, {}, { onDraft: (text) => drafts.push(text) })).toEqual(Object.keys(SOFA));
    expect(drafts).toContain('A cat sleeps');
  });

  it("prefer the collection's word, but never one that the model finds implausible", async () => {
    const corpus = new SentenceCorpus();
    const texts = Array.from({ length: 200 }, () => ({ sentences: ['A dog sleeps on a couch.'] }));
    corpus.hold(new Set(texts));
    const words = new CollectionWords(
      corpus,
      new AdaptedLanguageModel(corpus, []).given(() => undefined),
    );
    const written = await write({ ...SOFA, 'A dog sleeps on a couch.': 0.005 }, { words });
    expect(written[0]).toBe('A cat sleeps on a couch.');
    expect(written.join()).not.toContain('dog');
  });

  it("honour the item's keywords and the user's instruction", async () => {
    const model = scriptedModel(SOFA);
    const brief = briefWith({ keywords: ['couch'], instruction: 'Be brief.' });
    expect((await captionsByModel(model, brief, deskWith()))[0].text).toBe('A cat sleeps on a couch.');
    expect([...model.instructions]).toEqual([expect.stringMatching(/couch.*Be brief\.$/)]);
  });

  it.each(['sofa', 'a sofa'])('never have the unwanted "%s"', async (unwanted) => {
    expect(await write(SOFA, { isUnwanted: (phrase) => phrase === unwanted })).toEqual([
      'A cat sleeps on a couch.',
    ]);
  });

  it.each(['A cat sleeps on a co', 'A cat sleeps on a couch'])('go on from "%s"', async (typed) => {
    expect(await write(SOFA, { typed })).toEqual(['A cat sleeps on a couch.']);
  });

  it('go on from a typed sentence with another', async () => {
    const answers = { 'A cat sleeps. The sofa is red.': 1 };
    for (const typed of ['A cat sleeps.', 'A cat sleeps. ', 'A cat sleeps. The so'])
      expect(await write(answers, { typed })).toEqual(Object.keys(answers));
  });

  it('are ranked by how they fit the picture', async () => {
    const fitOf = async (text) => (text.includes('couch') ? 0.16 : 0.08);
    const [first, second] = await captionsByModel(scriptedModel(SOFA), briefWith(), deskWith({ fitOf }));
    expect(first.text).toContain('couch');
    expect(first.confidence).toBeGreaterThan(second.confidence + 0.1);
  });

  it('quote lettering only if the model is sure of it', async () => {
    const signs = (...names) =>
      Object.fromEntries(names.map((name) => [`A red shop sign that reads "${name}".`, 1]));
    expect(await write(signs('Open'))).toEqual(['A red shop sign that reads "Open".']);
    expect(await write(signs('Open', 'Oven', 'Opal', 'Omen', 'Oxen'))).toEqual(['A red shop sign.']);
  });

  it('are none where the model loops or breaks off', async () => {
    expect(await write({ [`A cat${' and a cat'.repeat(30)}.`]: 1, 'A cat sits on the': 1 })).toEqual([]);
  });

  it("drop a paragraph's false sentence, and end at a sentence's end", async () => {
    const sentences = [
      'A red fox sits.',
      'It has a long tail.',
      'It holds an umbrella.',
      'The background is white.',
      'Snow falls all around.',
    ];
    const fitOf = async (text) => (text.includes('umbrella') ? 0.05 : 0.15);
    const length = { words: 20, isParagraph: true };
    expect(await write({ [sentences.join(' ')]: 1 }, { length }, { fitOf })).toEqual([
      'A red fox sits. It has a long tail. The background is white.',
    ]);
  });

  it('grow to the length that is asked for, however long', async () => {
    const text = 'Foxes sit,Owls fly,Mice hide,Deer graze,Bees hum,Frogs leap,Ants dig,Bats hang,Crows call'
      .split(',')
      .reduce((before, sentence) => `${before} ${sentence}.`, 'A wood lies still.');
    expect(await write({ [text]: 1 }, { length: { words: 150, isParagraph: true } })).toEqual([text]);
  });

  it('leave out a colour that the model only guesses', async () => {
    const answers = ['blue ', 'pink ', 'green ', ''].map((colour) => [
      `A girl waves. She wears ${colour}shoes.`,
      colour ? 2 : 1,
    ]);
    const length = { words: 20, isParagraph: true };
    expect(await write(Object.fromEntries(answers), { length })).toEqual(['A girl waves. She wears shoes.']);
  });

  it('do not slip a barred name in without its capital', async () => {
    const answers = { 'A map of old Ohio.': 6, 'A map of old ohio.': 3, 'A map of old rivers.': 1 };
    const task = { instruction: 'Describe it.', mayName: () => false };
    expect(await write(answers, { task })).toEqual(['A map of old rivers.']);
  });

  it('stop when they are cancelled', async () => {
    const cancel = new AbortController();
    const desk = { signal: cancel.signal, onDraft: () => cancel.abort(new Error('Cancelled')) };
    await expect(write(SOFA, {}, desk)).rejects.toThrow('Cancelled');
  });
});
