import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { isCaptioned, textOf } from '../../../src/captions/caption';
import { formatFor } from '../../../src/captions/index';
import { asProse } from '../../../src/captions/text/prose';

const HOSTILE = [
  ...[
    '"',
    "'",
    '“',
    ',',
    ';',
    '\n',
    '\r\n',
    '\t',
    '\0',
    '\x1b[31m',
    '\x85',
    '\u2028',
    '\u202e',
    '\ud800',
    '\uffff',
  ],
  ...[
    '=cmd()',
    ';=cmd()',
    '@SUM(1)',
    '<x>',
    '</rdf:li>',
    '&amp;',
    ']]>',
    '\\',
    '\\n',
    '"}',
    '","',
    '#dog',
    '- ',
  ],
  ...['|||', ' | ', ';;;', '{a|b}', 'BREAK', 'ADDCOL', '(sky:1.2)', '日本', '🦊', '.', '!'],
];
const noise = fc.array(
  fc.oneof(fc.constantFrom(...HOSTILE, ' ', ' '), fc.string({ unit: 'binary', maxLength: 2 })),
  {
    maxLength: 5,
  },
);
const answers = fc
  .tuple(noise, noise, noise)
  .map(([a, b, c]) => `${a.join('')} A dog is running ${b.join('')} on the grass by a ${c.join('')} fence.`);

/** A file of each kind, with another item's row in a table, and the name of the row to write. */
const FILES = [
  { path: 'a.txt', kind: 'text', text: '', name: '' },
  { path: 'a.xmp', kind: 'xmp', text: '', name: '' },
  {
    path: 'metadata.jsonl',
    kind: 'table',
    text: '{"file_name":"b.png","text":"A cat sits on a mat."}\n',
    name: 'a.png',
  },
  {
    path: 'metadata.csv',
    kind: 'table',
    text: 'file_name,text\nb.png,A cat sits on a mat.\n',
    name: 'a.png',
  },
] as const;

describe("a model's text as prose", () => {
  it.each([
    ['A sign says "Eat, Sleep" (twice) in <b>red</b> & blue; it is #1.'],
    ['A mug that says "COFFEE BREAK" stands on a desk.'],
    ['一只狗在草地上跑。'],
  ])('leaves %s alone', (text) => expect(asProse(text)).toBe(text));

  it.each([
    ['=cmd() A dog\r\n\r\nruns.', 'cmd() A dog runs.'],
    [
      'A {red|blue} car ||| is parked BREAK here;;; now. #car',
      'A (red/blue) car / is parked break here; now. car',
    ],
  ])('takes the syntax out of %j', (text, prose) => expect(asProse(text)).toBe(prose));

  it('is one line with no mark, choice or formula, and is not changed twice', () => {
    fc.assert(
      fc.property(answers, (answer) => {
        const prose = asProse(answer);
        expect(prose).not.toMatch(/[\p{Cc}\u2028|{}]|;;;|^[=+\-@]|;[=+\-@]/u);
        expect(asProse(prose)).toBe(prose);
      }),
      { seed: 17, numRuns: 500 },
    );
  });

  it.each(FILES)('stays one caption in $path, and reads back the same', ({ path, kind, text, name }) => {
    const format = formatFor({ path, kind });
    const others = text ? format.read(text).rows : [];
    fc.assert(
      fc.property(answers, (answer) => {
        const prose = asProse(answer);
        const edits = new Map([[name, [{ set: { sentences: [prose] } }]]]);
        const edited = format.edit(text, edits, { style: { separator: ', ', ending: '\n' }, path });
        expect([...edited.refused]).toEqual([]);
        const rows = format.read(edited.text).rows.filter(({ caption }) => isCaptioned(caption));
        expect(rows.slice(0, -1)).toEqual(others);
        expect([rows.at(-1).name, textOf(rows.at(-1).caption)]).toEqual([name, prose]);
        if (kind !== 'xmp') expect(edited.text.split('\n')).toHaveLength(text.split('\n').length + 1);
      }),
      { seed: 17, numRuns: 200 },
    );
  });
});
