import { expect, it } from 'vitest';
import { sentenceTerms, termOf } from '../../src/captions/index';

it.each([
  ['Blue_Sky', 'blue sky'],
  ['cafe\u0301', 'café'],
  ['mars_\\(planet\\)', 'mars (planet)'],
  ['(red hair:1.2)', 'red hair'],
  ['^_^', '^_^'],
  ['>_<', '>_<'],
  ['O_O', 'o_o'],
  ['__proto__', '__proto__'],
])('gives %j the term %j', (keyword, term) => {
  expect(termOf(keyword)).toBe(term);
});

it.each([
  ["The man's hat is next to a T-shirt.", ['man', 'hat', 't-shirt']],
  ['Man wearing hat', ['man', 'wearing', 'hat']],
  ['Ein Mann steht mit einem Hund auf der Wiese.', ['mann', 'steht', 'hund', 'wiese']],
  ["Un héron dans l'eau", ['héron', 'eau']],
  ['猫が庭にいる。', ['猫', '庭']],
])('finds the content words of %j', (sentence, terms) => {
  expect(sentenceTerms(sentence)).toEqual(terms);
});
