import { expect, test } from 'vitest';
import { editCaption } from '../../../src/captions/edit/rewrite';

const edited = (text, edit) => editCaption(text, [edit], { separator: ', ', ending: '' });

test.each([
  ['', '#sunset'],
  ['sky, sea', 'sky, sea, #sunset'],
  ['#sky #sea', '#sky #sea #sunset'],
  ['#sky #sunset', '#sky #sunset'],
  ['A dog runs on the beach.', 'A dog runs on the beach. #sunset'],
])('a hashtag added to "%s" has one #', (text, expected) => {
  expect(edited(text, { add: ['#sunset'] })).toBe(expected);
});

test('a keyword can be renamed to a hashtag', () => {
  expect(edited('#sky #sea', { rename: [{ from: 'sky', to: '#dusk' }] })).toBe('#dusk #sea');
});

test('a sentence with no stop gets one before hashtags', () => {
  const set = { sentences: ['Two horses, one brown'] };
  expect(edited('#sky #sea', { set })).toBe('Two horses, one brown. #sky #sea');
});

test.each(['#sky #sea', 'sky, sea. A dog runs on the beach.'])(
  'a lone word that would run into the keywords of "%s" is refused',
  (text) => {
    expect(() => edited(text, { set: { sentences: ['horse'] } })).toThrow(/add it as a keyword/);
  },
);

test('a short sentence with a comma gets a stop and a line, where it would read as keywords', () => {
  const set = { sentences: ['Two horses, one brown'] };
  expect(edited('one, two', { set })).toBe('one, two\nTwo horses, one brown.');
});
