import { expect, test } from 'vitest';
import { fixOf, jointFix, rowsOf } from '../../../../src/webview/workbench/audit/rows';

const base = { score: 1, reason: '', evidence: [] };
const pair = (file, other) => ({
  ...base,
  id: `${file} ${other}`,
  kind: 'duplicate' as const,
  file,
  other,
  fix: { label: '', trash: [file] },
});

test('pairs that share a picture make one group, led by a copy that no pair would trash', () => {
  const rows = rowsOf([pair('a', 'b'), pair('x', 'y'), pair('c', 'd'), pair('b', 'd'), pair('a', 'c')]);
  expect(rows.map(({ copies }) => [copies[0], copies.toSorted()])).toEqual([
    ['d', ['a', 'b', 'c', 'd']],
    ['y', ['x', 'y']],
  ]);
  expect(rows.map(({ findings }) => findings.length)).toEqual([4, 1]);
});

test('culling always leaves one copy of each group, even if every copy is the worse of some pair', () => {
  const rows = rowsOf([pair('a', 'b'), pair('b', 'c'), pair('c', 'a'), pair('x', 'y')]);
  expect(jointFix(rows)?.fix).toEqual({ trash: ['b', 'c', 'x'] });
  expect(fixOf(rows[0], 'b')).toMatchObject({ trash: ['a', 'c'] });
});
