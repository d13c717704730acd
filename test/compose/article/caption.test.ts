import fc from 'fast-check';
import { expect, test } from 'vitest';
import { annotate, keywordsOf } from '../../../src/compose/article/annotation';
import { captionFromText } from '../../../src/compose/article/caption';
import { figureContextOf } from '../../../src/compose/article/figure-context';

/** The figures come after the first paragraph, which refers to them. */
function around(paragraphs, { index = 0, figures = 1 } = {}) {
  const figure = () => ({ image: 'a.png', block: 1, start: 0, end: 0, mentionedIn: [0] });
  const blocks = paragraphs.map((text) => ({ kind: 'paragraph' as const, text }));
  return figureContextOf({ blocks, figures: Array.from({ length: figures }, figure) }, index);
}

function captions(paragraphs, { name = '', walk = (_word) => 0, taken = [], index = 0, figures = 1 } = {}) {
  const surroundings = around(paragraphs, { index, figures });
  return captionFromText(surroundings, annotate(surroundings, { name, walk }), taken, 5).map(
    ({ text }) => text,
  );
}

test.each([
  ['However, the mill was built of stone (Figure 3).', 'The mill was built of stone.'],
  ['The mill (see Fig. 2.1a) was built of stone.', 'The mill was built of stone.'],
  ['The mill ([link]) was built of stone.', 'The mill was built of stone.'],
  ['As Figure 2 shows, the mill was built of stone.', 'The mill was built of stone.'],
  ['The mill, however, was built of stone.', 'The mill was built of stone.'],
  ['But iPhones were sold in the mill.', 'iPhones were sold in the mill.'],
  ['However hard the wind blew, the mill stood.', 'However hard the wind blew, the mill stood.'],
  ['The mill (built in 1820) is made of stone.', 'The mill (built in 1820) is made of stone.'],
  ['Мост через реку построен в 1890 году.', 'Мост через реку построен в 1890 году.'],
  ['这座石桥建于一八九零年的春天。', '这座石桥建于一八九零年的春天。'],
])('%s stands alone as %s', (sentence, caption) => {
  expect(captions([sentence])).toEqual([caption]);
});

test.each([
  'Who built the mill on the hill?',
  'The mill has the following parts:',
  'The mill on the hill by the river.',
  'The mill is shown in Figure 3 on the left.',
  'The miller said, “The mill is on fire.',
])('%s is never offered', (sentence) => {
  expect(captions([sentence])).toEqual([]);
});

test('each figure of a paragraph gets the sentence that refers to it', () => {
  const text = ['The mill crushed the wheat (Figure 1). The bridge carried the railway (Figure 2).'];
  expect(captions(text, { figures: 2, index: 0 })[0]).toMatch(/^The mill crushed/);
  expect(captions(text, { figures: 2, index: 1 })[0]).toContain('The bridge carried');
});

const TWO = ['Why?', 'The mill crushed the wheat.', 'The bridge carried the railway.'];

test('the picture or its file name outweighs a small difference in position', () => {
  expect(captions(TWO)[0]).toBe(TWO[1]);
  expect(captions(TWO, { name: 'old_railwayBridge-2' })[0]).toBe(TWO[2]);
  expect(captions(TWO, { walk: (word) => (/bridge|railway/.test(word) ? 0.9 : 0) })[0]).toBe(TWO[2]);
});

test('a sentence that another figure has is not offered, nor is any twice', () => {
  expect(captions([...TWO, TWO[2]], { taken: [TWO[1]] })).toEqual([TWO[2]]);
});

test('a sentence that leans on an earlier one is offered only after it', () => {
  expect(captions(['Why?', `He crushed the wheat daily. ${TWO[2]}`])[0]).toBe(TWO[2]);
  expect(captions(['Ann ran the mill. She crushed the wheat.'])).toEqual([
    'Ann ran the mill. She crushed the wheat.',
  ]);
});

test('a figure has 15 keywords, the likeliest first', () => {
  const text = [Array.from({ length: 30 }, (_, i) => `The mill stood in ${1800 + i}.`).join(' ')];
  const keywords = keywordsOf(annotate(around(text), { name: 'mill', walk: () => 0 }));
  expect(keywords.size).toBe(15);
  expect([...keywords.keys()][0]).toBe('mill');
});

test('no caption has a word that its document lacks', () => {
  const piece = fc.constantFrom(
    ...[
      'However,',
      'The',
      'mill',
      'stood',
      'in',
      '1820',
      '(Figure 3)',
      '.',
      '“',
      '”',
      '__proto__',
      'Ann',
      '(',
    ],
  );
  let checked = 0;
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
      const text = `Ann stood ${pieces.join(' ')}.`;
      const words = captions([text]).join(' ').toLowerCase().match(/\w+/g) ?? [];
      checked += words.length;
      for (const word of words) expect(text.toLowerCase()).toContain(word);
    }),
  );
  expect(checked).toBeGreaterThan(0);
});
