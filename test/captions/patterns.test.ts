import fc from 'fast-check';
import { expect, it } from 'vitest';
import { termMatcher } from '../../src/captions/index';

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
