import { readFileSync, statSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sourceHash } from '../../scripts/starter-words';
import { qualified } from '../../src/captions/language';
import { starterFile, starterWords } from '../../src/engine/starter-words/index';
import { addScaled, normalise } from '../../src/math/index';
import { areSynonyms, promptFor, shortList } from '../../src/suggest/new-words/index';
import { parseStarterList } from '../../src/suggest/new-words/starter-list';
import { meaningOf } from '../fixtures/meanings';
import { pictureOf } from '../fixtures/word-meanings';

const lexicon = starterWords();
const word = (text) => lexicon.find(text);
const scored = (logOdds) => Object.entries(logOdds).map(([text, logOdds]) => ({ word: word(text), logOdds }));
const textsOf = (list) => list.map(({ word }) => word.text);

/** A meaning near a starter word's, as that of its translation is. */
function near(text, distance) {
  const meaning = word(text).meaning.slice();
  addScaled(meaning, meaningOf(`not ${text}`), distance);
  return normalise(meaning);
}

function keywordsFor(picture, count) {
  const logOddsOf = lexicon.scorerFor(picture);
  return shortList(
    lexicon.words.map((word) => ({ word, logOdds: logOddsOf(word) })),
    count,
  );
}

describe('the starter list', () => {
  test('has meanings that were made from its words, with this prompt and this model', () => {
    expect(readFileSync(starterFile('source.sha256'), 'utf8')).toBe(sourceHash());
    expect(statSync(starterFile('meanings.bin')).size).toBe(768 * lexicon.words.length);
  });

  test('gives each spelling to one word', () => {
    const shared = lexicon.words.flatMap((own) =>
      [own.text, ...own.listed.synonyms].filter((text) => word(text) !== own),
    );
    expect(shared).toEqual([]);
  });

  test('gives each word a kind and a commonness', () => {
    const odd = lexicon.words.filter(
      ({ listed }) => !listed.kind || ![1, 2, 3, 4].includes(listed.commonness),
    );
    expect(odd).toEqual([]);
  });

  test('is read with all that a word implies, at any remove', () => {
    const chain = fc.uniqueArray(fc.stringMatching(/^[a-z]+( [a-z]+)?$/), { minLength: 1 });
    const property = fc.property(chain, (texts) => {
      const lines = texts.map((text, row) => `${text}\tanimal\t1\t${texts[row + 1] ?? ''}`);
      const words = parseStarterList(`# A comment.\n${lines.join('\n')}\n`);
      expect(words.map(({ text, implies }) => [text, ...implies.map((other) => other.text)])).toEqual(
        texts.map((_, row) => texts.slice(row)),
      );
    });
    fc.assert(property, { seed: 1 });
  });

  test('may not imply a word that it lacks', () => {
    expect(() => parseStarterList('heron\tanimal\t1\tbird')).toThrow('"heron" implies "bird"');
  });
});

describe("a user's word", () => {
  test.each([
    ['Dogs', 'dog'],
    ['grey', 'gray'],
    ['polar_bear', 'polar bear'],
    ['Animals|Birds|Heron', 'heron'],
    ['couch', 'sofa'],
    ['constructor', undefined],
  ])('%s is the starter word %s', (text, starter) => expect(word(text)?.text).toBe(starter));

  test('is prompted without its language, hierarchy and underscores', () => {
    expect(promptFor(qualified('Tiere|Roter_Fuchs', 'de'))).toBe(promptFor('roter fuchs'));
  });

  test('is a synonym by the list if both words are listed, and otherwise by meaning', () => {
    expect(areSynonyms(lexicon.wordFor('couch', meaningOf('couch')), word('sofa'))).toBe(true);
    expect(areSynonyms(word('sunset'), word('sunrise'))).toBe(false);
    expect(areSynonyms(lexicon.wordFor('Hund', near('dog', 0.2)), word('dog'))).toBe(true);
    expect(areSynonyms(lexicon.wordFor('Hund', near('dog', 0.2)), word('cat'))).toBe(false);
  });

  test('scores as the starter word that it spells', () => {
    const logOddsOf = lexicon.scorerFor(pictureOf('heron'));
    expect(logOddsOf(lexicon.wordFor('Birds', word('bird').meaning))).toBeCloseTo(logOddsOf(word('bird')));
  });

  test('in another language gains from the words that imply its translation', () => {
    const vogel = lexicon.wordFor('Vogel', near('bird', 0.3));
    expect(lexicon.scorerFor(pictureOf('heron'))(vogel)).toBeGreaterThan(0);
    expect(lexicon.scorerFor(pictureOf('lighthouse'))(vogel)).toBeLessThan(-2);
  });

  test('that the model cannot know is unlikely', () => {
    expect(lexicon.scorerFor(pictureOf('dog'))(lexicon.wordFor('ohwx', meaningOf('ohwx')))).toBeLessThan(0);
  });
});

describe('the keywords of a picture', () => {
  test('name its subject, and then the broader word', () => {
    expect(textsOf(keywordsFor(pictureOf('heron'), 2))).toEqual(['heron', 'bird']);
  });

  test('put the subject before a likelier setting or toy, but not if it is doubtful', () => {
    expect(textsOf(shortList(scored({ snow: 2, running: 1.5, dog: 1 }), 1))).toEqual(['dog']);
    expect(textsOf(shortList(scored({ ball: 2.9, dog: 1.7 }), 2))).toEqual(['dog', 'ball']);
    expect(textsOf(shortList(scored({ snow: 1, dog: -0.2 }), 2))).toEqual(['snow', 'dog']);
  });

  test('leave out vaguer words, forms of one word and second guesses', () => {
    const all = {
      animal: 3,
      dog: 2.5,
      skateboarding: 1,
      skateboarder: 0.9,
      beagle: -1,
      terrier: -1.5,
      grass: -2,
    };
    expect(textsOf(shortList(scored(all), 5))).toEqual(['dog', 'skateboarding', 'beagle', 'grass']);
  });

  test("leave out synonyms of the caption's words", () => {
    const couch = lexicon.wordFor('couch', meaningOf('couch'));
    expect(textsOf(shortList(scored({ sofa: 2, cat: 1 }), 5, [couch]))).toEqual(['cat']);
  });

  test('have finite scores, and a shorter list is the start of a longer one', () => {
    const property = fc.property(fc.constantFrom(...lexicon.words), ({ text }) => {
      const list = keywordsFor(pictureOf(text), 10);
      expect(list.filter(({ logOdds }) => Number.isFinite(logOdds))).toHaveLength(10);
      expect(keywordsFor(pictureOf(text), 2)).toEqual(list.slice(0, 2));
    });
    fc.assert(property, { seed: 1, numRuns: 15 });
  });
});
