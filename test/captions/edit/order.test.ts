import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { textOf } from '../../../src/captions/caption';
import {
  changes,
  editCaption,
  formatOf,
  parseCaption,
  styleOf,
  textFormat,
} from '../../../src/captions/index';
import { listsIn } from '../text/lists-in';

const plain = styleOf([]);
const edited = (text, edit) => editCaption(text, [edit], plain);
const TRIGGER = { add: ['ohwx'], front: ['ohwx'] };
const replace = (from, to, regex = false) => ({ replace: { from, to, regex } });

describe('reading', () => {
  it.each([
    ['red coat, snow, BREAK, sky, BREAK, clouds', ['red coat', 'snow', 'sky', 'clouds'], []],
    ['red coat, snow BREAK blue sky', ['red coat', 'snow', 'blue sky'], []],
    ['snow\nBREAK\nsky', ['snow', 'sky'], []],
    ['COFFEE BREAK, mug', ['COFFEE BREAK', 'mug'], []],
    ['A fox runs.\n---\nIt is red.', [], ['A fox runs.', 'It is red.']],
    ['logo, text "Eat, Sleep", blue', ['logo', 'text "Eat, Sleep"', 'blue'], []],
    ['<lora:ink:0.8:lbw=1,0,0>, fox', ['<lora:ink:0.8:lbw=1,0,0>', 'fox'], []],
    ['sky\nhair\nwar, peace\ncloud\n', ['sky', 'hair', 'war, peace', 'cloud'], []],
    ['pond reeds heron mist no_humans', ['pond', 'reeds', 'heron', 'mist', 'no_humans'], []],
    ['1boy 5,000_years hat', ['1boy', '5,000_years', 'hat'], []],
    ['series:birds character:heron\nrating:safe', ['series:birds', 'character:heron', 'rating:safe'], []],
    ['sks, round badge with a gold border.', ['sks'], ['round badge with a gold border.']],
    ['Anna, a woman in a red dress.', ['Anna'], ['a woman in a red dress.']],
    ['Leute, die auf einen Bus warten.', [], ['Leute, die auf einen Bus warten.']],
    ['A girl waves. Above her', [], ['A girl waves.', 'Above her']],
    ['young, tall men are waiting for a bus.', [], ['young, tall men are waiting for a bus.']],
    ['Men, women and children wait for a bus.', [], ['Men, women and children wait for a bus.']],
  ])('finds the keywords and sentences of %j, and keeps its text', (text, keywords, sentences) => {
    expect(listsIn(text)).toEqual({ keywords, sentences });
    expect(textOf(parseCaption(text))).toBe(text.trim());
  });

  it.each([
    ['{"scene": "A heron in a pond.", "style": "photo"}', /as JSON/],
    ['### Scene\n\nA heron stands in a pond.', /as Markdown/],
  ])('names %j as a problem', (text, message) => expect(() => textFormat.read(text)).toThrow(message));
});

it.each([
  ['A vase stands there.', TRIGGER, 'ohwx, A vase stands there.'],
  [' a vase on a table\n', TRIGGER, 'ohwx,  a vase on a table\n'],
  ['A fox sits. #fox #snow', TRIGGER, 'ohwx, A fox sits. #fox #snow'],
  ['- fox\n- snow\n', TRIGGER, '- ohwx\n- fox\n- snow\n'],
  ['A vase stands there., ohwx', TRIGGER, 'ohwx, A vase stands there.'],
  ['a, b\nc, ohwx, d\nA fox sits. e', TRIGGER, 'ohwx, a, b\nc, d\nA fox sits. e'],
  ['a, b\nc, d', { move: { keyword: 'a', to: 'c' } }, 'b\nc, a, d'],
  ['a, b\nc, d', { move: { keyword: 'd', to: 'b' } }, 'a, d, b\nc'],
  ['d, c\nb, a', { sortAfter: 0 }, 'c, d\na, b'],
  ['d\nc\nb, z\na\n', { sortAfter: 0 }, 'a\nb, z\nc\nd\n'],
  ['d, c, BREAK, b, a BREAK f, e', { sortAfter: 0 }, 'c, d, BREAK, a, b BREAK e, f'],
  ['z, y, A fox sits in the snow. c, b', { sortAfter: 0 }, 'y, z, A fox sits in the snow. b, c'],
  ['a, BREAK, b, BREAK, a, c', { dropRepeats: true }, 'a, BREAK, b, BREAK, c'],
  ['score_9, score_8_up, high_score', { spaces: true }, 'score_9, score_8_up, high score'],
  [
    'sky, old',
    { set: { sentences: ['small houses stand on a hill.'] }, add: ['dawn'] },
    'sky, old. small houses stand on a hill. dawn',
  ],
  ['a, b BREAK c', { remove: ['b', 'break'] }, 'a BREAK c'],
  [
    'a_b <lora:my_style:0.8>, embedding:my_cat',
    { spaces: true },
    'a b <lora:my_style:0.8>, embedding:my_cat',
  ],
  ['logo, black, white background, ink', replace('black, white background', 'mono'), 'logo, mono, ink'],
  ['logo, black, white background, ink', replace('black, white background', ''), 'logo, ink'],
  ['logo, black, white background', replace('black, white background', ''), 'logo'],
  ['black, white. A fox sits.', replace('black, white', ''), 'A fox sits.'],
  ['A fox sits. It is red, too. It waits.', replace('It is red, too', ''), 'A fox sits. It waits.'],
  ['A fox sits. It is red, too.\n', replace('It is red, too', ''), 'A fox sits.\n'],
  ['狐狸坐着。它很红，很小。它在等。', replace('它很红，很小', ''), '狐狸坐着。它在等。'],
  ['black, white\r\nA fox sits.\r\n', replace('black, white', ''), 'A fox sits.\r\n'],
  ['It is red, too.\n\nA fox sits.', replace('It is red, too.', ''), 'A fox sits.'],
  ['ink, fox\nblack, white\nred, hat', replace('black, white', ''), 'ink, fox\nred, hat'],
  ['A fox sits.\nblack, white\n', replace('black, white', ''), 'A fox sits.\n'],
  ['["black", "white", "ink"]', replace('black, white', 'mono'), '["mono", "ink"]'],
  ['black and white, ink', replace('black and white', 'black, white'), 'black, white, ink'],
  ['A fox  sits in the deep snow.', replace('deep', ''), 'A fox  sits in the snow.'],
  ['A fox sits in the snow today.', replace('today', ''), 'A fox sits in the snow.'],
  ['red fox, white snow', replace(' ', '_'), 'red_fox, white_snow'],
  ['red fox, red hat', replace('^red ', '', true), 'fox, hat'],
  ['A fox sits. It is red.\n', replace('^', 'sks, ', true), 'sks, A fox sits. It is red.\n'],
  ['A fox sits.', { add: ['snow', 'tree'] }, 'A fox sits. snow, tree'],
  ['a fox sits in the snow', { add: ['tree'] }, 'a fox sits in the snow, tree'],
  ['A badge with the letter R.', { add: ['gold'] }, 'A badge with the letter R.  gold'],
  ['logo, text "FOX".', { add: ['gold'] }, 'logo, text "FOX", gold.'],
  [
    'a fox sits in the snow',
    { set: { sentences: ['a fox sits in the snow', 'It is red.'] } },
    'a fox sits in the snow. It is red.',
  ],
  ['a fox sits in the snow, tree', { set: { sentences: ['A fox sits.'] } }, 'A fox sits. tree'],
  ['A fox sits. tree', { set: { sentences: ['a fox sits in the snow'] } }, 'a fox sits in the snow, tree'],
  ['', { set: { sentences: ['Two horses, one brown'] } }, 'Two horses, one brown.'],
])('edits %j with %j', (text, edit, expected) => {
  expect(edited(text, edit)).toBe(expected);
  expect(changes(parseCaption(text), [edit])).toBe(true);
});

it.each([
  [
    '{"file_name":"a.jpg","text":"A fox sits.","tags":["snow"]}',
    '"text":"ohwx, A fox sits.","tags":["snow"]',
  ],
  [
    '{"file_name":"a.jpg","text":"A fox sits. snow","tags":["snow"]}',
    '"text":"ohwx, A fox sits. snow","tags":["ohwx", "snow"]',
  ],
])('puts a trigger word at the start of the text that trainers read in %s', (row, expected) => {
  const format = formatOf('metadata.jsonl', false);
  const { text, changed } = format.edit(row, new Map([['a.jpg', [TRIGGER]]]), { style: plain });
  expect(text).toContain(expected);
  expect(textOf(changed.get('a.jpg'))).toBe('ohwx, A fox sits. snow');
});

describe('any caption of keywords, prose and marks', () => {
  const KEYWORDS = ['pond', 'blue sky', 'long_hair', '1girl', '(wet:1.2)', 'reeds', 'mist', 'dawn', 'ice'];
  const PROSE = ['A heron waits, then strikes.', 'The sign reads "Keep out".', 'It is grey!'];
  /** Each piece with the gap after it. No keyword comes twice, so each can be followed through an edit. */
  const pieces = fc
    .shuffledSubarray([...KEYWORDS, ...PROSE], { minLength: 2 })
    .chain((texts) =>
      fc.tuple(
        ...texts.map((text) =>
          fc
            .constantFrom(
              ...(PROSE.includes(text) ? [' ', '\n', ' BREAK '] : [', ', ', ', ', ', '\n', ', BREAK, ']),
            )
            .map((gap) => ({ text, gap })),
        ),
      ),
    );
  const captions = fc
    .tuple(pieces, fc.constantFrom('', '\n'))
    .map(([all, ending]) =>
      all.map(({ text, gap }, at) => text + (at < all.length - 1 ? gap : ending)).join(''),
    )
    .filter(
      (text) =>
        !/\n.*\n/s.test(text.trim()) || text.split('\n').filter((line) => line.includes(',')).length > 1,
    );
  const wordsOf = (text) => text.match(/[^\s,]+/g) ?? [];
  const linesOf = (text) =>
    text
      .split('\n')
      .map(wordsOf)
      .filter((words) => words.length > 0);
  const lacking = (lines, keyword) =>
    lines
      .map((words) => words.filter((word) => !keyword.split(' ').includes(word)))
      .filter(({ length }) => length);
  const withKeyword = captions
    .map((text) => [text, parseCaption(text).keywords])
    .filter(([, keywords]) => keywords.length > 0)
    .chain(([text, keywords]) => fc.tuple(fc.constant(text), fc.constantFrom(...keywords)));
  const check = (property) => fc.assert(property, { numRuns: 500 });

  it('gets a trigger word before its old bytes, once, and gives them back', () => {
    check(
      fc.property(captions, (text) => {
        const result = edited(text, TRIGGER);
        const isLineList = !text.includes(',') && text.trim().includes('\n');
        if (!isLineList) expect(result).toBe(`ohwx, ${text}`);
        expect(parseCaption(result).keywords[0]).toBe('ohwx');
        expect(edited(result, TRIGGER)).toBe(result);
        expect(edited(result, { remove: ['ohwx'] })).toBe(text);
      }),
    );
  });

  it('keeps every other word on its line and in its order when a keyword goes, comes or is taken to the front', () => {
    check(
      fc.property(withKeyword, ([text, keyword]) => {
        const others = lacking(linesOf(text), keyword);
        const [removed, fronted] = [edited(text, { remove: [keyword] }), edited(text, { front: [keyword] })];
        const added = edited(text, { add: ['fog'] });
        expect(linesOf(removed)).toEqual(others);
        expect(lacking(linesOf(fronted), keyword)).toEqual(others);
        expect(fronted.startsWith(keyword)).toBe(true);
        expect(lacking(linesOf(added), 'fog')).toEqual(linesOf(text));
        expect(parseCaption(added).keywords).toContain('fog');
        for (const result of [removed, fronted, added]) expect(result).not.toMatch(/[.!], | {2}/);
      }),
    );
  });

  it('is sorted within lines and between marks, with its sentences where they were', () => {
    const zonesOf = (text) =>
      text.split(/\n|BREAK|A heron|The sign|It is/).map((zone) => wordsOf(zone).sort());
    check(
      fc.property(captions, (text) => {
        fc.pre(/\w, [\w(]/.test(text.replace('waits,', '')));
        const sorted = edited(text, { sortAfter: 0 });
        expect(zonesOf(sorted)).toEqual(zonesOf(text));
        expect(edited(sorted, { sortAfter: 0 })).toBe(sorted);
      }),
    );
  });

  it('changes only the name in a rename', () => {
    check(
      fc.property(withKeyword, ([text, keyword]) => {
        fc.pre(!keyword.startsWith('('));
        expect(edited(text, { rename: [{ from: keyword, to: 'fog' }] })).toBe(text.replace(keyword, 'fog'));
      }),
    );
  });
});
