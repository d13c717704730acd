import fc from 'fast-check';
import { expect, it } from 'vitest';
import { termOf } from '../../src/captions/index';
import { parseQuery, quoteForQuery } from '../../src/editing/query/index';

const item = (file, keywords, more = {}) => ({ file, keywords, sentences: [], ...more });
const items = {
  a: item('wild/2024/a.jpg', ['Red_Fox', 'snow', ':d'], { size: [1366, 768] }),
  b: item('wild/b.PNG', ['red fox', 'black and white', '>_<', ':)'], { size: [512, 512], unreviewed: true }),
  c: item('my pets/wild/c.jpg', ['mercury (planet)', 'creator:jo', '-_-'], {
    sentences: ['A Café in the snow.'],
  }),
  d: item('d.jpg', ['Paris'], { paths: ['Places|France|Paris'] }),
  e: item('wilder/e.jpg', []),
};

it.each([
  ['red fox AND snow', 'a'],
  ['"red fox", snow,', 'a'],
  ["'red fox' -snow", 'b'],
  ['red fox NOT snow', 'b'],
  ['snow OR paris AND uncaptioned', 'a'],
  ['snow OR paris, keywords=1', 'd'],
  ['red fox (snow OR paris)', 'a'],
  ['-(red fox OR uncaptioned)', 'cd'],
  ['black and white', 'b'],
  ['(:d OR :))', 'ab'],
  ['>_< OR -_-', 'bc'],
  ['(mercury (planet)) AND creator:jo', 'c'],
  ['r?d*', 'ab'],
  ['"r?d*"', ''],
  ['france', 'd'],
  ['Places|France', 'd'],
  ['People|Paris', ''],
  ['text:café in', 'c'],
  ['text:snow', 'ac'],
  ['text:a*snow', 'c'],
  ['text:"red fox, snow"', 'a'],
  ['path:wild', 'abc'],
  ['path:./wild/', 'ab'],
  ['path:wild/*.jpg', 'c'],
  ['path:wild\\**\\*.jpg', 'ac'],
  ['path:*.png OR path:my pets', 'bc'],
  ['keywords < 3', 'de'],
  ['red fox width>=1024', 'a'],
  ['height!=768', 'b'],
  ['megapixels>1', 'a'],
  ['aspect=16:9', 'a'],
  ['red fox unreviewed', 'b'],
])('finds with %s', (query, expected) => {
  const test = parseQuery(query);
  expect(
    Object.keys(items)
      .filter((name) => test(items[name]))
      .join(''),
  ).toBe(expected);
});

it.each([
  [' ', /empty/],
  ['fox AND', /lacks a keyword at its end/],
  ['fox OR OR snow', /lacks a keyword at character 8/],
  ['(fox OR snow', /never closed at character 1/],
  ['fox) OR snow', /never opened at character 4/],
  ['fox, "snow', /quote that is never closed at character 6/],
  ['width>big', /needs a number at character 7/],
  ['width>1,024', /needs a number/],
  ['path:', /nothing to look for/],
  ['('.repeat(5000), /nested too deeply/],
])('says what is wrong with %s', (query, message) => {
  expect(() => parseQuery(query)).toThrow(message);
});

const unit = fc.constantFrom(
  ...'a b AND OR NOT uncaptioned text: path: width < 3 " \' “ ( ) : - _ * ? , | \\ 狐'.split(' '),
  ' ',
);
const words = fc
  .oneof(fc.string({ unit, maxLength: 6 }), fc.string({ unit: 'grapheme' }))
  .filter((text) => text.trim() !== '');

it('finds any quoted keyword, and no other', () => {
  fc.assert(
    fc.property(words, words, (keyword, other) => {
      const test = parseQuery(`(${quoteForQuery(keyword)}) AND NOT uncaptioned`);
      expect(test(item('a.jpg', [keyword]))).toBe(true);
      expect(test(item('a.jpg', [other]))).toBe(termOf(other) === termOf(keyword));
    }),
    { numRuns: 2000 },
  );
});

it('answers any text with a test or a message of its own', () => {
  fc.assert(
    fc.property(words, (text) => {
      try {
        parseQuery(text)(items.a);
      } catch (error) {
        expect(error.message).toMatch(/^The query/);
      }
    }),
    { numRuns: 2000 },
  );
});
