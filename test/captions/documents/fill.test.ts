import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { figureCursor, fillFigure, readDocument } from '../../../src/captions/documents/index';

const HTML = [
  '<img src="a.png">',
  "<img src='a.png' alt='Old' title='Old'/>",
  '<img alt=Old title src=a.png>',
  '<figure><img src="a.png"></figure>',
  '<figure>\n<img src="a.png" alt>\n<figcaption>Old <b>one</b></figcaption>\n</figure>',
];
const MARKDOWN = [
  '![](a.png)',
  "Text ![Old [b](c)](<a b.png> 'Old') and *more* `code`",
  '[![](a.png (Old))](b.html)',
  '![Old][r]\n\n[r]: <a (1).png> "Old"',
  'A stray ` and ![](a.png)',
  'A stray ` and <img src="a.png"/>',
  '![r]\n\n[r]: a.png',
  '![r][]\n\n[r]: a.png',
  '| a | b |\n| - | - |\n| ![](a.png) | c |',
  '| a | b |\n| - | - |\n| <img src="a.png"/> | c |',
  '> - ![](a.png "Old")',
  '<div markdown="1">\n![](a.png)\n</div>',
  '<figure>\n\n![](a.png)\n\n</figure>',
  '<figure>\n<img src="a.png"/>\n<figcaption>\nOld\n</figcaption>\n</figure>',
];
const PLACES = [
  ...HTML.map((markup) => ['a.html', markup]),
  ...[
    ...HTML,
    ...MARKDOWN,
    '<figure markdown="1">\n![](a.png)\n<figcaption markdown="1"></figcaption>\n</figure>',
  ].map((markup) => ['a.md', markup]),
  ...[...MARKDOWN, '<Image src={"a.png"} alt={`Old`} />', '<Image\n  src="a.png"\n  alt="Old"\n/>'].map(
    (markup) => ['a.mdx', markup],
  ),
];

const pieces = fc.constantFrom(
  ...'\\`*_[](){}<>|~$&"\'!#-+=:;é🦊 \n',
  ...['fox', '1.', '&amp;', '&copy', '</div>', '<!--', '{: #a}', '{{ a }}', '](b.png)', ':::', '---'],
  ...[
    '{% a %}',
    '{{< a >}}',
    '<script>',
    '</figcaption>',
    '-->',
    '^',
    '[^1]',
    '\r',
    '\t',
    '\0',
    '\x1b',
    '\x85',
  ],
  ...['\u2028', '\u202e', '\ud800', 'import a', 'export ', 'www.a.org', '%'],
);
/** One line, without control characters. */
const asWritten = (sentence) => sentence.replace(/[\s\p{Cc}\p{Cs}\u202e]+/gu, ' ').trim();
const sentences = fc
  .array(pieces, { minLength: 1, maxLength: 8 })
  .map((parts) => parts.join(''))
  .filter((sentence) => asWritten(sentence) !== '');

function filled(path, text, purpose, sentence) {
  const edit = fillFigure(path, text, 0, purpose, sentence);
  return text.slice(0, edit.start) + edit.text + text.slice(edit.end);
}

describe('filling a figure', () => {
  it.each(PLACES)('reads back as meant, and changes nothing else, in %s: %j', (path, markup) => {
    const text = `<p>Before</p>\n\n${markup}\n\n<p>After <img src="z.png" alt="Z"/></p>\n`;
    const read = (source) => {
      const { figures, blocks } = readDocument(path, source);
      return { blocks, figures: figures.map(({ image, alt, caption }) => ({ image, alt, caption })) };
    };
    fc.assert(
      fc.property(fc.constantFrom('alt', 'caption'), sentences, (purpose, sentence) => {
        const expected = read(text);
        expected.figures[0][purpose] = asWritten(sentence);
        const written = filled(path, text, purpose, sentence);
        expect(read(written)).toEqual(expected);
        // A site's generator reads its templates before the markup.
        expect(written).not.toMatch(/\{[{%]|<script/);
      }),
      { numRuns: 25, seed: 17 },
    );
  });

  it('leaves ordinary punctuation as it is', () => {
    expect(filled('a.md', '![](a.png)', 'alt', "A fox's den (1.5 m) & snow.")).toBe(
      "![A fox's den (1.5 m) & snow.](a.png)",
    );
  });

  it('begins no import in MDX', () => {
    const figure = '<figure>\n<img src="a.png"/>\n<figcaption>\n\nOld\n\n</figcaption>\n</figure>';
    const text = filled('a.mdx', figure, 'caption', 'export const a = 1');
    expect(readDocument('a.mdx', text).figures[0].caption).toBe('export const a = 1');
  });

  it('writes no footnote mark', () => {
    expect(filled('a.md', '![](a.png)', 'alt', '^1')).toBe('![\\^1](a.png)');
  });

  it('leaves alone what code computes', () => {
    expect(() => fillFigure('a.mdx', '<img src="a.png" alt={name} />', 0, 'alt', 'A fox')).toThrow(
      /computed/,
    );
  });
});

describe('the cursor', () => {
  const at = (path, marked) => figureCursor(path, marked.replace('‸', ''), marked.indexOf('‸'));

  it.each([
    ['a.md', 'Text\n\n![A re‸](a.png)'],
    ['a.md', '![](a.png "A re‸d")'],
    ['a.md', '- Item\n\n    ![re‸][r]\n\nText\n\n[r]: a.png'],
    ['a.md', '```\ncode\n```\n`<!--`\n\n![A re‸](a.png)'],
    ['a.md', '<figure>\n\n![](a.png)\n\n<figcaption>A re‸</figcaption>\n</figure>'],
    ['a.mdx', "import a from 'a.png';\n\n<Image src={a} alt='re‸' />"],
    ['a.html', '<p>Text</p><img alt="A re‸" src="a.png">'],
    ['a.html', '<figure><figcaption><i>re‸</i></figcaption><img src="a.png"></figure>'],
  ])('is in a sentence of the picture in %s: %j', (path, text) => {
    expect(at(path, text)).toMatchObject({ name: 'a.png', typed: 're', inSentence: true });
  });

  it.each([
    ['a.md', 'Te‸xt ![A](a.png)'],
    ['a.md', '![A](a‸.png)'],
    ['a.md', '![r‸]\n\n[r]: a.png'],
    ['a.md', '```\n\n![A‸](a.png)\n\n```'],
    ['a.html', '<!-- <img src="a.png" alt="A‸"> -->'],
    ['a.html', '<figure><img src="a.png"><figcaption><a hr‸ef="b">B</a></figcaption></figure>'],
  ])('is in no caption in %s: %j', (path, text) => {
    expect(at(path, text)).toBeUndefined();
  });

  it('escapes for its place', () => {
    expect(at('a.html', "<img src=a.png alt='‸'>").escape("fox's")).toBe('fox&#39;s');
  });
});
