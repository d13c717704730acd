import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { proposeSentences } from '../../../src/compose/picture/index';
import { keysOf } from '../../../src/compose/picture/words';

const bigramsOf = (text) => keysOf(text).flatMap((key, at, keys) => (at > 0 ? `${keys[at - 1]} ${key}` : []));

const near = (sentences, cosine = 0.6) =>
  sentences.map((text, at) => ({
    file: `${at}.jpg`,
    sentences: [text],
    weight: 1 / sentences.length,
    cosine,
  }));
const described = (neighbours, wishes = {}) =>
  proposeSentences(neighbours, { top: 50, chanceOf: () => 0.9, isUnwanted: () => false, ...wishes });
const texts = (sentences, wishes = {}) => described(near(sentences), wishes).map(({ text }) => text);
const composed = (sentences) => texts(sentences, { isUnwanted: (text) => sentences.includes(text) });

const DOGS = [
  'A brown dog runs through a deep puddle in town.',
  'A lean old grey dog runs through the tall grass.',
  'A pony runs through the tall grass.',
  'A horse walks through the tall grass.',
  'A brown dog runs through an old town square.',
];

describe('sentences for a picture', () => {
  it('start with what the neighbours agree on, spliced from sources that it names', () => {
    expect(described(near(DOGS))[0]).toMatchObject({
      text: 'A brown dog runs through the tall grass.',
      sources: [{ text: expect.stringContaining('A brown dog runs') }, { file: '2.jpg', text: DOGS[2] }],
    });
  });

  it.each([
    ['number', 'Two men in red are running fast.', 'A man in red is running home.'],
    [
      'plural verbs',
      'A man and a boy sit on a bench in town.',
      'A man and a boy on a bench in a park are talking.',
    ],
    ['pronouns', 'A woman sits on her bike.', 'A man sits on his horse.'],
    ['names', 'A crowd walks through Paris.', 'A small crowd walks through Rome at night.'],
    ['figures', 'A red car parks in bay 12.', 'A blue car parks in bay 7.'],
    ['another language', 'Ein Hund läuft in den Wald.', 'Ein Kind läuft in die Schule.'],
  ])('are not spliced where that would confuse %s', (_, ...sentences) => {
    expect(composed(sentences)).toEqual([]);
  });

  it('never take a verb from each half', () => {
    const sentences = ['A man sits on a bench in the sun.', 'A man in jeans on a bench in a park reads.'];
    expect(composed(sentences)).toEqual(['A man in jeans on a bench in the sun.']);
  });

  it('come whole from a language without spaces', () => {
    const sentences = [
      '一辆汽车停在路边。',
      '一只狗在草地上跑。',
      '一只黑狗在草地上玩球。',
      '两只狗在雪地上跑。',
    ];
    expect(texts(sentences)[0]).toBe('一只狗在草地上跑。');
  });

  it('differ from each other', () => {
    const sentences = ['A dog runs on the beach.', 'a dog runs on the beach', 'A dog runs on the wet beach.'];
    expect(texts([...sentences, 'Gulls fly over a pier.'])).toHaveLength(2);
  });

  it("are sure of a near-identical picture's sentence, and put it first", () => {
    const twin = { file: 'twin.jpg', sentences: ['Rex waits at gate 4.'], weight: 0.8, cosine: 0.99 };
    const others = near(DOGS).map((other) => ({ ...other, weight: 0.03 }));
    const [first, second] = described([...others, twin]);
    expect(first.text).toBe('Rex waits at gate 4.');
    expect(first.confidence).toBeGreaterThan(0.8);
    expect(second.confidence).toBeLessThan(0.2);
  });

  it('are sure of an agreement only among several related pictures', () => {
    const agreeing = Array(5).fill('A dog runs.');
    expect(described(near(agreeing))[0].confidence).toBeGreaterThan(0.5);
    expect(described(near(agreeing, 0.1))[0].confidence).toBeLessThan(0.5);
    expect(described(near(['A dog runs.']))[0].confidence).toBe(0);
  });

  it('have no pair of words that their sources lack', () => {
    const part = (...choices) => fc.constantFrom(...choices);
    const sentence = fc
      .tuple(
        part('A dog', 'A big dog', 'Two dogs', 'Rex', '__proto__'),
        part('runs', 'is running', 'sits'),
        part('in snow', 'in a park', 'on track 9', ''),
        part('with a ball.', 'at night', '.'),
      )
      .map((parts) => parts.join(' '));
    let spliced = 0;
    fc.assert(
      fc.property(fc.array(fc.oneof(sentence, sentence, fc.string()), { maxLength: 12 }), (sentences) => {
        for (const { text, sources, confidence } of described(near(sentences))) {
          if (sources.length > 1) spliced++;
          const known = sources.flatMap((source) => bigramsOf(source.text));
          expect(known).toEqual(expect.arrayContaining(bigramsOf(text)));
          expect(sentences).toEqual(expect.arrayContaining(sources.map((source) => source.text)));
          expect(confidence >= 0 && confidence <= 1).toBe(true);
        }
      }),
    );
    expect(spliced).toBeGreaterThan(0);
  });
});
