import fc from 'fast-check';
import { expect, it } from 'vitest';
import { cursorAt, styleOf } from '../../../src/captions/index';

const plain = styleOf([]);

it.each([
  ['▮', { start: 0, end: 0, typed: '', keywords: [] }],
  ['sky, re▮d fox, snow', { start: 5, end: 12, typed: 're', keywords: ['sky', 'snow'] }],
  ['sky, red ▮', { start: 5, end: 9, typed: 'red ', keywords: ['sky'] }],
  ['sky,▮', { start: 4, end: 4, typed: '', keywords: ['sky'] }],
  ['sky,s▮', { start: 4, typed: 's' }],
  ['sky,▮ sea', { start: 4, end: 8, keywords: ['sky'] }],
  ['sky\n▮\nsea', { start: 4, end: 4, keywords: ['sky', 'sea'] }],
  ['hand on own h▮', { typed: 'hand on own h', inSentence: false }],
  ['sky, St.▮', { typed: 'St.', keywords: ['sky'] }],
  ['A heron waits.▮', { start: 14, inSentence: false, sentences: ['A heron waits.'] }],
  ['A heron waits. re▮', { typed: 're', inSentence: false }],
  ['sks, a heron stands in a po▮', { typed: 'po', inSentence: true, keywords: ['sks'] }],
  ['a heron stands in a ▮', { start: 20, typed: '', inSentence: true }],
])('finds what is being typed in %j', (marked, expected) => {
  expect(cursorAt(marked.replace('▮', ''), marked.indexOf('▮'), plain)).toMatchObject(expected);
});

it('always gives a span that holds the cursor and stays on its line', () => {
  const unit = fc.constantFrom('a ', 'fox', ' ', ',', '.', ';', '\n', '(', ')');
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 20 }), fc.nat(), (text, pick) => {
      const offset = pick % (text.length + 1);
      const { start, end } = cursorAt(text, offset, plain);
      expect(start <= offset && offset <= end).toBe(true);
      expect(text.slice(start, end)).not.toContain('\n');
    }),
    { numRuns: 500 },
  );
});
