import { expect, test } from 'vitest';
import { readDocument } from '../../src/captions/documents/index';
import { withSitter } from '../../src/compose/article/alt';
import { figureContextOf } from '../../src/compose/article/figure-context';
import { subjectOf } from '../../src/compose/article/subject';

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
