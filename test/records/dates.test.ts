import fc from 'fast-check';
import { expect, it } from 'vitest';
import { positionOf } from '../../src/records/cells';
import { kindOf } from '../../src/records/kinds';

it.each([
  '10 Mar 2024',
  '10-Mar-24',
  'March 10th, 2024',
  'Sunday, March 10, 2024',
  'Sun, 10 Mar 2024 00:00:00 GMT',
  'Mar 10, 2024 12:00 AM',
  '2024-Mar-10',
  '10. März 2024',
  '10 de marzo de 2024',
  '10.03.2024',
])('takes %s for the same date as 2024-03-10', (text) => {
  expect(positionOf(text)).toBe(positionOf('2024-03-10'));
});

it.each(['10 Marks 2024', '40 Mar 2024', 'Room 12', 'May 12', '1.13.2024'])(
  'takes %s for no date',
  (text) => {
    expect(positionOf(text)).toBeNaN();
  },
);

it('reads back any date written with the name of its month', () => {
  const locale = fc.constantFrom('en-US', 'en-GB', 'de', 'fr', 'es', 'it', 'pt', 'nl');
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 30_000 }), locale, (days, language) => {
      const time = days * 86_400_000;
      const text = new Date(time).toLocaleDateString(language, { dateStyle: 'long', timeZone: 'UTC' });
      expect(positionOf(text), text).toBe(time);
    }),
    { seed: 1 },
  );
});

it.each([(day) => `${day} Mar 2024`, (day) => `March ${day}, 2024`, (day) => `3/${day}/2024 2:05 PM`])(
  'takes a column of dates for a category, not for text or lists',
  (spell) => {
    const cells = Array.from({ length: 28 }, (_, day) => spell(day + 1));
    expect(kindOf('seen', cells, false)).toBe('category');
  },
);
