import fc from 'fast-check';
import { expect, test } from 'vitest';
import { subtitleText } from '../../src/captions/subtitles';

const TIMING = '00:00:01,000 --> 00:00:02,000';
const srt = (...cues) => cues.map((cue, i) => `${i + 1}\n${TIMING}\n${cue}\n`).join('\n');

test('headers, notes, styles, cue names and settings are not words', () => {
  const vtt = `WEBVTT - a film
Kind: captions

STYLE
::cue { color: red }

NOTE checked
by hand

opening
00:01.000 --> 00:02.000 align:start position:0%
<v.loud Ann Lee>Good <c.yellow>morning</c></v>
NOTE the time

NOTE
another

1:00:03.000 --> 1:00:04.000
<ruby>猫<rt>ねこ</rt></ruby>`;
  expect(subtitleText(vtt)).toBe('Good morning\nNOTE the time\n猫');
});

test('markup goes, and what only looks like it stays', () => {
  const text = srt(
    '{\\an8}<font color="#fff"><I>Tom</I></font> &amp; Zo&euml;&#39;s<br>cat',
    'a < b > c &lt;i&gt; R&D;',
  );
  expect(subtitleText(text)).toBe("Tom & Zoë's\ncat\na < b > c <i> R&D;");
});

test('rolling captions give each line once', () => {
  const rolled = srt(
    ' \nthe<00:00:01.200><c> tide</c>',
    'the tide\n ',
    'the tide\ncomes',
    'the tide\ncomes in',
    'comes in\nfast',
  );
  expect(subtitleText(rolled)).toBe('the tide\ncomes in\nfast');
});

test('a line that is said again later counts again', () => {
  expect(subtitleText(srt('Run', 'Why?', 'Run'))).toBe('Run\nWhy?\nRun');
});

test('a spoken number stays, with or without blank lines and numbers between cues', () => {
  expect(subtitleText(`1\n${TIMING}\n1984\n2\n0:0:3.5-->0:0:4\nyes\n\n42\n\n${TIMING}\nno`)).toBe(
    '1984\nyes\n42\nno',
  );
});

test('a file with no cue has no words', () => {
  expect(subtitleText('<html>Not found</html>')).toBe('');
});

test('the lines come back however they were saved', () => {
  const line = fc.stringMatching(/^[a-zé猫<>&']{1,8}( [a-z0-9.?]{1,8}){0,3}$/);
  const saving = fc.record({
    vtt: fc.boolean(),
    numbered: fc.boolean(),
    mark: fc.constantFrom('', '\uFEFF'),
    newline: fc.constantFrom('\n', '\r\n', '\r'),
    gap: fc.constantFrom('\n', '\n \n', '\n\n\n'),
    tag: fc.constantFrom(['', ''], ['<i>', '</i>'], ['<v Ann>', ''], ['{\\i1}', ' ']),
  });
  const cues = fc.array(fc.array(line, { minLength: 1, maxLength: 3 }));
  fc.assert(
    fc.property(cues, saving, (drawn, { vtt, numbered, mark, newline, gap, tag }) => {
      const said = drawn.map((lines, i) => lines.map((words) => `${i}: ${words}`));
      const escaped = (words) => words.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
      const blocks = said.map((lines, i) =>
        [...(numbered ? [i + 1] : []), TIMING, ...lines.map((words) => tag.join(escaped(words)))].join('\n'),
      );
      const text = mark + (vtt ? 'WEBVTT\n\n' : '') + blocks.join(gap);
      expect(subtitleText(text.replaceAll('\n', newline))).toBe(said.flat().join('\n'));
    }),
  );
});

test('any text gives trimmed lines that are not empty', () => {
  const piece = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom(`\n${TIMING}\n`, '\n', '<i>', '&#0;', '&nbsp;'),
  );
  let characters = 0;
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const text = subtitleText(pieces.join(''));
      characters += text.length;
      expect(text).not.toMatch(/^\s|\s$|\n\s|\s\n/);
    }),
  );
  expect(characters).toBeGreaterThan(0);
});
