import { expect, test } from 'vitest';
import { readDocument } from '../../../src/captions/documents/index';
import { soundAltText, withSitter } from '../../../src/compose/article/alt';
import { withLabel } from '../../../src/compose/article/caption';
import { figureContextOf } from '../../../src/compose/article/figure-context';
import { kindsOf } from '../../../src/compose/article/picture-kinds';
import { subjectOf } from '../../../src/compose/article/subject';

function subject(prose, fileName, caption?) {
  const document = readDocument('a.md', `${prose}\n\n![](a.png){#f}`);
  return subjectOf(figureContextOf(document, 0), fileName, caption);
}
const PROSE = 'The notes were by Ada Lovelace. In London, Lovelace met Charles Babbage ([Figure 1](#f)).';

test('a figure has a subject only where two things that the page says of it agree', () => {
  expect(subject(PROSE, 'lovelace-1840')?.name).toBe('Ada Lovelace');
  expect(subject(PROSE, 'img01', 'Charles Babbage in old age.')?.name).toBe('Charles Babbage');
  expect(subject(PROSE, 'img01')).toBeUndefined();
  expect(subject(PROSE, 'lovelace-and-babbage')).toBeUndefined();
});

test('only a picture of one person is given a name, and never that of a place', () => {
  const ada = subject(PROSE, 'lovelace');
  expect(withSitter('A painting of a young woman in a gown.', ada)).toBe(
    'A painting of Ada Lovelace, a young woman in a gown.',
  );
  expect(withSitter('A woman sits at a desk.', ada)).toBe('Ada Lovelace sits at a desk.');
  expect(withSitter('A woman and a man at a desk.', ada)).toBeUndefined();
  expect(withSitter('A woman in a gown.', subject(PROSE, 'london'))).toBeUndefined();
});

test('lettering stays only where the page has its words', () => {
  const text = 'A wooden shop front with a sign that says "Open Daily".';
  const sound = (lettering) => soundAltText(text, { typed: '', known: '', isEnglish: true, lettering });
  expect(sound('The shop was open daily.')).toBe(text);
  expect(sound('The shop was closed.')).toBe('A wooden shop front with a sign.');
});

test('a caption says that its picture is a map, once, and nothing of a photograph', () => {
  const context = figureContextOf(readDocument('a.md', `${PROSE}\n\n![](a.png)`), 0);
  const map = kindsOf((word) => (word === 'map' ? 3 : -3));
  expect(withLabel('The city grew.', context, map)).toBe('Map: The city grew.');
  expect(withLabel('The map is old.', context, map)).toBe('The map is old.');
  expect(
    withLabel(
      'The city grew.',
      context,
      kindsOf(() => -3),
    ),
  ).toBe('The city grew.');
});
