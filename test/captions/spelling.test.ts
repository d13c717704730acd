import fc from 'fast-check';
import { expect, it } from 'vitest';
import { habitsOf, respelled } from '../../src/captions/spelling';
import { termOf } from '../../src/captions/term';

const phrase = fc
  .array(fc.stringMatching(/^[a-z]{2,8}$/), { minLength: 2, maxLength: 3 })
  .map((words) => words.join(' '));
const habits = fc.record({
  letterCase: fc.constantFrom('lower', 'upper', 'first word', 'every word'),
  underscores: fc.boolean(),
});

it('keeps a word the same term, however it is spelled', () => {
  fc.assert(fc.property(phrase, habits, (word, given) => termOf(respelled(word, given)) === word));
});

it('reads back the habits that keywords were spelled with', () => {
  fc.assert(
    fc.property(fc.array(phrase, { minLength: 1 }), habits, (words, given) => {
      expect(
        habitsOf(
          words.map((word) => respelled(word, given)),
          () => true,
        ),
      ).toEqual(given);
    }),
  );
});
