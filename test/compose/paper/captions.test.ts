import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sentencesOf, termsOf } from '../../../src/compose/article/text';
import { paperCaptions } from '../../../src/compose/paper/index';

const ARTICLE = [
  'The old lighthouse stands on a granite cliff near the harbour.',
  'In 1874, Mary Ann Holt painted the tower with red stripes.',
  'The fishermen are mending nets on the pier.',
  'The Bank of Westmark financed a stone bridge across the river.',
  'A ferry carries 300 passengers during the summer.',
  'The storm did not damage the chapel.',
  'An engineer repaired the lamp in the winter of 1902.',
];
const NAMES = ['Mary Ann Holt', 'Bank of Westmark', '1874', '1902', '300'];
const corpus = { captions: ['The lighthouse of Port Ellis on a cliff in 1999.'], texts: [] };

const caption = (model, text, keywords, top = 5) =>
  paperCaptions(
    model,
    { sentences: sentencesOf(text), keywords: new Map(termsOf(keywords).map((term) => [term, 0.1])), corpus },
    top,
  );

describe.each(['overlap', 'cosine', 'kl'])('extraction by %s', (model) => {
  it('ranks the sentences that have keywords, each once', () => {
    const found = caption(model, [...ARTICLE, ...ARTICLE].join(' '), 'ferry, passengers, pier');
    expect(found).toEqual([ARTICLE[4], ARTICLE[2]].map((text) => ({ text, sources: [text] })));
  });
});

it('weighs keywords by their probability, except in overlap', () => {
  const sentences = sentencesOf('Cats chase dogs. Owls hunt voles.');
  const keywords = new Map(Object.entries({ cat: 0.01, dog: 0.01, owl: 0.9 }));
  const best = (model) => paperCaptions(model, { sentences, keywords, corpus }, 1)[0].text;
  expect(['overlap', 'cosine', 'kl'].map(best)).toEqual([
    sentences[0].text,
    sentences[1].text,
    sentences[1].text,
  ]);
});

describe.each(['words', 'phrases'])('composition from %s', (model) => {
  it('says what the keywords are about, in a sentence that the article lacks', () => {
    const [{ text, sources }] = caption(model, ARTICLE.join(' '), 'lighthouse, cliff, river');
    expect(text).toMatch(/lighthouse|cliff/);
    expect(ARTICLE).not.toContain(text);
    expect(sources).toContain(ARTICLE[0]);
  });

  it('gives nothing where no whole caption can be made', () => {
    expect(caption(model, '', 'ferry')).toEqual([]);
    expect(caption(model, ARTICLE.join(' '), '')).toEqual([]);
    expect(caption(model, 'Run quickly and shout loudly!', 'run, shout')).toEqual([]);
  });

  it('keeps its constraints for any sentences and keywords', () => {
    let checked = 0;
    const nouns = 'lighthouse tower fishermen bridge ferry storm chapel lamp Holt Westmark'.split(' ');
    const keepsConstraints = (sentences, keywords) => {
      for (const { text, sources } of caption(model, sentences.join(' '), keywords.join(', '), 20)) {
        checked++;
        expect(sentences).toEqual(expect.arrayContaining(sources));
        const terms = termsOf(text);
        expect(new Set(terms).size, text).toBe(terms.length);
        expect(text).toMatch(/^[A-Z\d].*\.$/);
        expect(text).not.toMatch(/\b(?:an?|the|of|on|in|with|near|across|during|are|old|red)\.$/);
        expect(text).not.toMatch(/\ba [aeiou]|\ban [^aeiou]|\ban? (?:nets|stripes|fishermen|passengers)/i);
        expect(text).not.toMatch(/^The fishermen.* (?:carries|stands)|^An? .* are |damage/);
        const known = NAMES.filter((name) => sources.join(' ').includes(name));
        const unnamed = known.reduce((rest, name) => rest.replace(name, '_'), text);
        expect(unnamed).not.toMatch(/.[A-Z]|\d|^(?:Mary|Ann|Holt|Bank|Westmark)/);
      }
    };
    fc.assert(
      fc.property(
        fc.shuffledSubarray(ARTICLE, { minLength: 2 }),
        fc.subarray(nouns, { minLength: 2 }),
        keepsConstraints,
      ),
      { numRuns: 25 },
    );
    expect(checked).toBeGreaterThan(25);
  });
});
