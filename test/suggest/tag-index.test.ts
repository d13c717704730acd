import { describe, expect, it } from 'vitest';
import { TagIndex } from '../../src/suggest/tag-index';

const index = new TagIndex([
  { tag: 'skirt', count: 5, aliases: [] },
  { tag: 'heaven', count: 900, aliases: ['skies'] },
  { tag: 'blue_sky', count: 500, aliases: ['sky_blue'] },
  { tag: 'sky', count: 50, aliases: [] },
  { tag: 'Sky', aliases: ['firmament'] },
  { tag: 'Café_(place)', aliases: [] },
  { tag: '青空', aliases: [] },
]);

describe('the index of tags', () => {
  it('offers beginnings, then later words, then aliases, each tag once', () => {
    expect(index.match('sk', 9)).toEqual([
      { tag: 'sky' },
      { tag: 'skirt' },
      { tag: 'blue_sky' },
      { tag: 'heaven', alias: 'skies' },
    ]);
  });

  it('offers the commonest when nothing is typed', () => {
    expect(index.match('', 2)).toEqual([{ tag: 'heaven' }, { tag: 'blue_sky' }]);
  });

  it.each([
    ['BLUE S', 'blue_sky'],
    ['cafe', 'Café_(place)'],
    ['p', 'Café_(place)'],
    ['空', '青空'],
    ['firm', 'Sky'],
  ])('finds %s as %s', (typed, tag) => {
    expect(index.match(typed, 9)).toMatchObject([{ tag }]);
  });

  it('finds nothing inside a word', () => {
    expect(index.match('irt', 9)).toEqual([]);
  });
});
