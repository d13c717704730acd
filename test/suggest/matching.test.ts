import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fold, lettersOf, matcherFor, sieveFor } from '../../src/suggest/matching';

const fitOf = (typed, term) => matcherFor(typed)(fold(term));

it('prefers a beginning to a later word, and that to a typo', () => {
  expect(fitOf('hair', 'hair band')).toBeGreaterThan(fitOf('hair', 'long hair'));
  expect(fitOf('hair', 'long hair')).toBeGreaterThan(fitOf('hair', 'hail'));
  expect(fitOf('hair', 'horse')).toBe(0);
});

it('overlooks case, accents and escapes, and finds words in scripts without spaces', () => {
  expect(fitOf('CAFE', 'café')).toBe(1);
  expect(fitOf('mercury \\(m', 'mercury (metal)')).toBe(1);
  expect(fitOf('狐', '赤い狐')).toBeGreaterThan(0);
});

it('forgives any one slip in a keyword of five letters or more', () => {
  const word = fc.stringMatching(/^[a-z]{5,10}$/);
  fc.assert(
    fc.property(word, fc.nat(3), fc.nat(3), (term, at, kind) => {
      const slips = ['q', '', `q${term[at]}`].map((text) => term.slice(0, at) + text + term.slice(at + 1));
      const swap = term.slice(0, at) + term[at + 1] + term[at] + term.slice(at + 2);
      expect(fitOf([...slips, swap][kind], `big ${term}`)).toBeGreaterThan(0);
    }),
  );
});

it('never sieves out a term that fits what was typed', () => {
  const text = (maxLength) => fc.string({ unit: fc.constantFrom(...'abcd é|я'), minLength: 1, maxLength });
  fc.assert(
    fc.property(text(4), text(9), (typed, term) => {
      expect(sieveFor(typed)(lettersOf(fold(term))) || matcherFor(typed)(fold(term)) === 0).toBe(true);
    }),
    { numRuns: 2000 },
  );
});
