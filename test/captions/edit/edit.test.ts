import fc from 'fast-check';
import { expect, it } from 'vitest';
import { editCaption, styleOf, termOf } from '../../../src/captions/index';
import { listsIn } from '../text/lists-in';

const plain = styleOf([]);

it.each([
  ['heron, reeds\r\n', 'heron, reeds, mist\r\n'],
  ['heron,reeds,', 'heron,reeds,mist,'],
  ['heron\r\nreeds\r\n', 'heron\r\nreeds\r\nmist\r\n'],
  ['heron; reeds', 'heron; reeds; mist'],
  ['鷺、葦', '鷺、葦、mist'],
  ['heron, reeds,\npond\n\n', 'heron, reeds,\npond, mist\n\n'],
  ['sks ||| heron', 'sks ||| heron, mist'],
  ['sks |||', 'sks ||| mist'],
  ['heron, reeds.', 'heron, reeds, mist.'],
  ['heron, reeds\nA heron waits.', 'heron, reeds, mist\nA heron waits.'],
  ['A heron waits.\nIt is grey.\n', 'A heron waits. mist\nIt is grey.\n'],
  ['sks, a heron in a pond', 'sks, a heron in a pond, mist'],
  ['Mist, heron', 'Mist, heron'],
  ['\n', 'mist\n'],
])('adds a keyword to %j in its own style', (text, expected) => {
  expect(editCaption(text, [{ add: ['mist'] }], plain)).toBe(expected);
});

it.each([
  ['mist, heron\n', 'heron\n'],
  ['heron,  MIST, reeds, mist\n', 'heron,  reeds\n'],
  ['sks, mist ||| heron', 'sks ||| heron'],
  ['heron, mist\nreeds, pond', 'heron\nreeds, pond'],
  ['A heron waits in the mist.\nmist.', 'A heron waits in the mist.'],
  ['steins;gate, mist', 'steins;gate,'],
  ['mist, pond, the legend of zelda: breath of the wild', 'pond, the legend of zelda: breath of the wild,'],
  [' mist,\n', ''],
])('removes every spelling of a term from %j', (text, expected) => {
  expect(editCaption(text, [{ remove: ['mist'] }], plain)).toBe(expected);
});

it('closes the sentence before a keyword that would read as part of it', () => {
  expect(editCaption('a heron in a pond', [{ add: ['under the bridge'] }], plain)).toBe(
    'a heron in a pond. under the bridge',
  );
});

it('writes a new caption in the commonest style of its neighbours', () => {
  const style = styleOf(['a;b\r\n', 'c;d\r\n', 'e, f', '', 'A heron waits, then strikes.\r\n']);
  expect(editCaption('', [{ add: ['heron', 'Heron', 'mist'] }], style)).toBe('heron;mist\r\n');
  expect(plain).toEqual({ separator: ', ', ending: '' });
});

it.each([
  ['heron', ' ', /empty/],
  ['heron', 'a\nb', /line break/],
  ['heron; reeds', 'Paris, France', /separator/],
  ['heron', 'A heron waits in a pond.', /left alone/],
  ['0 0.1 0.2 0.3 0.4', 'mist', /not a caption/],
])('refuses to add to %j the keyword %j', (text, keyword, message) => {
  expect(() => editCaption(text, [{ add: [keyword] }], plain)).toThrow(message);
});

const ordinary = fc.constantFrom(
  'sky',
  'Sky',
  'blue_sky',
  'looking at viewer',
  'hand on own hip',
  'St. Louis',
  '^_^',
  ':d',
  '2019',
  'k-on!',
  '狐',
  'mars (planet)',
);
const sentence = fc.constantFrom(
  'A heron waits, then strikes.',
  'a woman in a red dress, standing on a beach',
);
const separator = fc.constantFrom(', ', ',', '; ', '\n', '\r\n', '、');

it('never refuses an ordinary keyword, and removing it restores every byte', () => {
  const parts = fc.tuple(
    fc.array(sentence, { maxLength: 1 }),
    fc.array(ordinary, { minLength: 1, maxLength: 6 }),
  );
  fc.assert(
    fc.property(parts, separator, fc.constantFrom('', '\n'), ordinary, (both, between, ending, keyword) => {
      const text = both.flat().join(between) + ending;
      const before = listsIn(text);
      fc.pre(!before.keywords.map(termOf).includes(termOf(keyword)));
      const added = editCaption(text, [{ add: [keyword] }], plain);
      expect(listsIn(added)).toEqual({ ...before, keywords: [...before.keywords, keyword] });
      expect(editCaption(added, [{ remove: [keyword] }], plain)).toBe(text);
    }),
    { numRuns: 1000 },
  );
});

it('adds the keyword and loses no other letter, or refuses, whatever the text', () => {
  const odd = fc.constantFrom(
    '(',
    ')',
    'a;b',
    'end.',
    '|||',
    ';;;',
    ' ',
    'the legend of zelda: breath of the wild',
  );
  const text = fc
    .array(fc.oneof(ordinary, sentence, separator, separator, odd))
    .map((parts) => parts.join(''));
  let accepted = 0;
  fc.assert(
    fc.property(text, fc.oneof(ordinary, odd), fc.nat(), (old, keyword, pick) => {
      const before = listsIn(old);
      fc.pre(before !== undefined);
      const removed = before.keywords[pick % before.keywords.length] ?? 'absent';
      const kept = before.keywords.filter((other) => termOf(other) !== termOf(removed));
      const keywords = kept.map(termOf).includes(termOf(keyword)) ? kept : [...kept, keyword];
      let result;
      try {
        result = editCaption(old, [{ add: [keyword], remove: [removed] }], plain);
      } catch (error) {
        expect(error.message).toMatch(/left alone|separator|empty/);
        return;
      }
      accepted++;
      const after = listsIn(result);
      const letters = (texts) => [...texts.join('').replace(/\P{L}/gu, '')].sort();
      expect(after.keywords.map(termOf)).toContain(termOf(keyword));
      expect(letters([...after.keywords, ...after.sentences])).toEqual(
        letters([...keywords, ...before.sentences]),
      );
    }),
    { numRuns: 1000 },
  );
  expect(accepted).toBeGreaterThan(500);
});
