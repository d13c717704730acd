import fc from 'fast-check';
import { expect, it } from 'vitest';
import { editCaption, styleOf, termOf, textFormat } from '../../../src/captions/index';
import { completed } from '../completing';
import { listsIn } from './lists-in';

const plain = styleOf([]);

it.each([
  ['red fox\tsnow\n', 'red fox\tsnow\tpine tree\n', 'snow\n'],
  ['red fox | snow', 'red fox | snow | pine tree', 'snow'],
  ['#red_fox #snow', '#red_fox #snow #pine_tree', '#snow'],
  ['A fox sits. #red_fox #snow', 'A fox sits. #red_fox #snow #pine_tree', 'A fox sits. #snow'],
  ['1girl red_fox snow', '1girl red_fox snow pine_tree', '1girl, snow'],
  ['"red fox", "snow"', '"red fox", "snow", "pine tree"', '"snow"'],
  ['"red fox, snow"', '"red fox, snow, pine tree"', '"snow"'],
  ['["red fox","snow"]', '["red fox","snow","pine tree"]', '["snow"]'],
  [`['red fox', "it's"]`, `['red fox', "it's", 'pine tree']`, `["it's"]`],
  ['- red fox\r\n- snow\r\n', '- red fox\r\n- snow\r\n- pine tree\r\n', '- snow\r\n'],
])('reads %j as a list, and writes in its style', (text, longer, shorter) => {
  expect(listsIn(text).keywords.map(termOf)).toContain('red fox');
  expect(editCaption(text, [{ add: ['pine tree'] }], plain)).toBe(longer);
  expect(editCaption(text, [{ remove: ['red fox'] }], plain)).toBe(shorter);
});

it.each([
  'a|b',
  '{red | blue} car',
  'ohwx_man portrait',
  '#1',
  '#ff0000',
  'c#',
  '-_-',
  "'90s",
  '[wip]',
  'hatsune_miku (cosplay)',
])('leaves %j one keyword', (keyword) => {
  expect(listsIn(keyword).keywords).toEqual([keyword]);
  expect(listsIn(`${keyword}, sky`).keywords).toEqual([keyword, 'sky']);
});

it.each([
  'a photo of ohwx_man wearing a red_hat',
  'A runner with bib #12',
  'A sign with #love on it.',
  '"A fox sits in the snow."',
])('leaves %j a sentence', (text) => expect(listsIn(text)).toEqual({ keywords: [], sentences: [text] }));

it('decodes escapes, and takes no array of files or numbers for a caption', () => {
  expect(listsIn('["\\u72d0", "12\\" record"]').keywords).toEqual(['狐', '12" record']);
  for (const text of ['["a.jpg", "b.jpg"]', '[1, 2]', '[{"a": "b"}]']) expect(listsIn(text)).toBeUndefined();
});

it('gives commas to bare words whose underscores become spaces', () => {
  expect(editCaption('1girl long_hair smile\n', [{ spaces: true }], plain)).toBe('1girl, long hair, smile\n');
});

it.each([
  ['#a #b\n', '#red_fox #snow\n'],
  ['["a", "b"]', '["red fox", "snow"]'],
  ['- a\n- b\n', '- red fox\n- snow\n'],
  ['a\tb', 'red fox\tsnow'],
  ['1girl long_hair', 'red_fox, snow'],
])('writes a new caption like its neighbour %j', (neighbour, expected) => {
  expect(editCaption('', [{ add: ['red fox', 'snow'] }], styleOf([neighbour]))).toBe(expected);
});

it.each([
  ['#snow #re‸', '#snow #red_fox'],
  ['#snow #‸', '#snow #red_fox'],
  ['#snow ‸', '#snow #red_fox'],
  ['["snow", "‸"]', '["snow", "red fox"]'],
  ['"snow"‸', '"snow", "red fox"'],
  ['- snow\n- ‸', '- snow\n- red fox'],
  ['1girl long_hair r‸', '1girl long_hair red_fox'],
  ['a | b | ‸', 'a | b | red fox'],
])('completes %j in its style', (typing, expected) => {
  expect(completed(textFormat, typing, 'red fox')).toBe(expected);
});

it('loses no letter of any text that looks like a list', () => {
  const unit = fc.constantFrom(
    'fox',
    'a_b',
    'A fox sits.',
    ' ',
    ' | ',
    '|',
    '\t',
    '#',
    '"',
    "'",
    '[',
    ']',
    '- ',
    '\n',
    ', ',
  );
  const letters = (text) => [...text.replace(/\P{L}/gu, '')].sort();
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 8 }), (text) => {
      const caption = listsIn(text);
      fc.pre(caption !== undefined);
      expect(letters([...caption.keywords, ...caption.sentences].join(''))).toEqual(letters(text));
    }),
    { numRuns: 3000 },
  );
});
