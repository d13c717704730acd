import fc from 'fast-check';
import { expect, it } from 'vitest';
import { patternFor, termMatcher } from '../../src/captions/index';

it('matches any spelling of a term, and takes brackets as text', () => {
  const matches = termMatcher(['*_hair', 'mercury (metal)', '1girl?']);
  expect(['Long Hair', 'red_hair', 'mercury \\(metal\\)', '1girls'].every(matches)).toBe(true);
  expect(['hair', 'chair', 'mercury metal', '1girl'].some(matches)).toBe(false);
});

it('agrees with the regular expression that a pattern stands for', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[ab*?]{1,7}$/), fc.stringMatching(/^[ab]{1,8}$/), (pattern, keyword) => {
      const expression = new RegExp(`^${pattern.replaceAll('?', '.').replaceAll('*', '.*')}$`);
      expect(termMatcher([pattern])(keyword)).toBe(expression.test(keyword));
    }),
  );
});

it('takes an escaped wildcard as text, beside real ones and escaped brackets', () => {
  const keywords = ['?', 'a', ':*', ':d', 'why?', 'whys', '*_*', 'o_o', 'who? (song)'];
  const matched = (pattern) => keywords.filter(termMatcher([pattern]));
  expect(matched('\\?')).toEqual(['?']);
  expect(matched(':\\*')).toEqual([':*']);
  expect(matched('\\*_\\*')).toEqual(['*_*']);
  expect(matched('*\\?')).toEqual(['?', 'why?']);
  expect(matched('who\\? \\(*\\)')).toEqual(['who? (song)']);
});

it('has a pattern for every term that fits no other', () => {
  const term = fc.stringMatching(/^[a*?\\]{1,4}$/);
  fc.assert(
    fc.property(term, term, (one, other) => {
      expect([one, other].map(termMatcher([patternFor(one)]))).toEqual([true, one === other]);
    }),
  );
});
