import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  changes,
  checkEdit,
  editCaption,
  formatOf,
  reviseCaption,
  styleOf,
  textFormat,
} from '../../../src/captions/index';
import { listsIn } from '../text/lists-in';

const plain = styleOf([]);
const rename = (...names) => ({
  rename: names.map((pair) => ({ from: pair.split('>')[0], to: pair.split('>')[1] })),
});
const texts = (list) => list.map(({ text }) => text);

it.each([
  ['a,  Sky ,b\r\n', rename('sky>heaven'), 'a,  heaven ,b\r\n'],
  ['Sky, b', rename('sky>sky'), 'Sky, b'],
  ['blue_sky, b', rename('blue sky>Blue Sky'), 'Blue Sky, b'],
  ['a, b', rename('a>b', 'b>a'), 'b, a'],
  ['a, x, b, x', rename('a>b'), 'b, x, x'],
  ['(a:1.2), b', rename('a>mars (planet)'), '(mars (planet):1.2), b'],
  ['long_hair, red hair, hat', { removeMatching: ['*hair'] }, 'hat'],
  ['A red fox sits.\nred fox, red', { replace: { from: 'red', to: '' } }, 'A fox sits.\nfox'],
  ['(red:1.2), fox', { replace: { from: 'red', to: '' } }, 'fox'],
  ['a.b, axb', { replace: { from: '.', to: '$&' } }, 'a$&b, axb'],
  [
    'Red_hair, hat',
    { replace: { from: '^(r\\w+)\\_hair', to: 'hair $1', regex: true, ignoreCase: true } },
    'hair Red, hat',
  ],
  ['long_hair, ^_^, (o_o:1.1), __pose__', { spaces: true }, 'long hair, ^_^, (o_o:1.1), __pose__'],
  ['Sky, a, sky\n', { dropRepeats: true }, 'Sky, a\n'],
  ['a,b, c\nA fox sits.', { front: ['c', 'z', 'b'] }, 'c, b, a\nA fox sits.'],
  ['a, b', { add: ['sks'], front: ['sks'] }, 'sks, a, b'],
  ['sks ||| a, b', { add: ['new'], front: ['new'] }, 'new, sks ||| a, b'],
  ['a, b ;;; c', { front: ['c'] }, 'c, a, b'],
  ['z, b10, B2, ant.', { sortAfter: 1 }, 'z, ant, B2, b10.'],
  ['z, y ||| c, d ;;; a, b ||| k, j', { sortAfter: 0 }, 'z, y ||| b, c, d ;;; a ||| k, j'],
])('edits %j with %j', (text, edit, expected) => {
  expect(editCaption(text, [edit], plain)).toBe(expected);
});

describe('hierarchical keywords', () => {
  const caption = {
    keywords: ['Paris', 'Paris', 'sky'],
    sentences: [],
    paths: ['People|Paris', 'Places|Paris', undefined],
  };
  it.each([
    [{ remove: ['paris'] }, ['sky']],
    [{ remove: ['places|paris'] }, ['Paris', 'sky']],
    [{ removeMatching: ['People|*'] }, ['Paris', 'sky']],
    [rename('Places|Paris>Lyon'), ['Paris', 'Lyon', 'sky']],
    [rename('Places|Paris>People|Paris'), ['Paris', 'sky']],
    [{ add: ['paris', 'Places|Paris', 'Myths|Paris'] }, ['Paris', 'Paris', 'sky', 'Myths|Paris']],
    [{ dropRepeats: true, removeMatching: ['pe*'] }, ['Paris', 'Paris', 'sky']],
  ])('answer to their path and their leaf in %j', (edit, expected) => {
    expect(texts(reviseCaption(caption, [edit]).keywords)).toEqual(expected);
  });
});

it.each([
  [{ replace: { from: '(', to: '', regex: true } }, /not a valid regular expression: unterminated group/],
  [{ replace: { from: '', to: 'a' } }, /text to replace/],
  [rename('a> '), /empty/],
  [{ sortAfter: -1 }, /whole number/],
])('refuses %j before any caption is touched', (edit, message) => {
  expect(() => checkEdit(edit)).toThrow(message);
});

it('gives up on a regular expression that would never end, for the whole batch', () => {
  const edits = [{ replace: { from: '(a+)+$', to: '', regex: true } }];
  expect(changes({ keywords: ['aa'], sentences: [] }, edits)).toBe(true);
  for (const keyword of [`${'a'.repeat(60)}b`, 'aa']) {
    expect(() => changes({ keywords: [keyword], sentences: [] }, edits)).toThrow(/takes too long/);
  }
});

it('tells what a text sidecar reads as now, or why it was left', () => {
  const edit = (step) => formatOf('a.TXT', true).edit('a, b', new Map([['', [step]]]), { style: plain });
  expect(edit(rename('a>c')).changed.get('')).toEqual({ keywords: ['c', 'b'], sentences: [] });
  expect(edit(rename('x>c')).changed.size).toBe(0);
  expect(edit(rename('a>c, d'))).toMatchObject({
    text: 'a, b',
    refused: new Map([['', expect.stringMatching(/separator/)]]),
  });
  expect(textFormat.mentions('A fox sits.\nfox')).toEqual([{ name: '', keyword: 'fox', start: 12, end: 15 }]);
});

const keyword = fc.constantFrom(
  'sky',
  'Sky',
  'blue_sky',
  'blue sky',
  '(fox:1.2)',
  'fox',
  '^_^',
  '2019',
  '狐',
  'mars (planet)',
  "bird's nest",
);
const some = fc.array(keyword, { maxLength: 3 });
const step = fc.record(
  {
    remove: some,
    removeMatching: fc.constantFrom(['*sky'], ['f?x']),
    rename: fc.array(fc.record({ from: keyword, to: keyword }), { maxLength: 2 }),
    replace: fc.record({
      from: fc.constantFrom('sky', 'fox', 'blue'),
      to: fc.constantFrom('sea', 'red'),
      regex: fc.boolean(),
    }),
    spaces: fc.boolean(),
    dropRepeats: fc.boolean(),
    add: some,
    front: some,
    sortAfter: fc.nat(2),
  },
  { requiredKeys: [] },
);
const edits = fc.array(step, { maxLength: 2 });
const keywords = fc.array(keyword, { minLength: 2, maxLength: 6 });

it('reads back what any edits meant, in every style that can hold any keyword', () => {
  const style = fc.constantFrom(
    ...[', ', ',', '; ', '\r\n', '、', '\t', ' | '].map((between) => (list) => list.join(between)),
    (list) => `${list.join(', ')}\nA fox sits under the sky.\n`,
    (list) => JSON.stringify(list, null, 2),
    (list) => list.map((one) => `"${one}"`).join(', '),
    (list) => list.map((one) => `- ${one}\n`).join(''),
  );
  fc.assert(
    fc.property(keywords, style, edits, (list, write, steps) => {
      const text = write(list);
      const old = listsIn(text);
      expect(old.keywords).toEqual(list);
      const meant = reviseCaption(old, steps);
      const result = editCaption(text, steps, plain);
      expect(listsIn(result)).toEqual({
        keywords: texts(meant.keywords),
        sentences: texts(meant.sentences),
      });
      if (!changes(old, steps)) expect(result).toBe(text);
    }),
    { numRuns: 2000 },
  );
});

it('keeps groups whole and pinned keywords pinned, whatever is moved', () => {
  const names = fc.shuffledSubarray([...'abcdefg'], { minLength: 7 });
  fc.assert(
    fc.property(
      names,
      fc.subarray([...'abcdefg']),
      fc.option(fc.nat(3), { nil: undefined }),
      ([a, b, c, d, e, f, g], front, sortAfter) => {
        const result = editCaption(
          `${a}, ${b} ||| ${c}, ${d} ;;; ${e}, ${f}, ${g}`,
          [{ front, sortAfter }],
          plain,
        );
        if (!front.includes(d) && !front.includes(e)) expect(result).toContain(`${d} ;;; ${e}`);
        expect(listsIn(result.split('|||')[0]).keywords).toEqual(expect.arrayContaining([a, b]));
        expect(listsIn(result).keywords.sort()).toEqual([...'abcdefg']);
      },
    ),
  );
});
