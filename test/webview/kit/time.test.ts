import { expect, test } from 'vitest';
import { clock, stripOf } from '../../../src/webview/kit/time';

test('a time reads as on a player, and rounding never gives sixty seconds', () => {
  expect([0, 2.46, 59.97, 727, 3723].map(clock)).toEqual(['0:00.0', '0:02.5', '1:00', '12:07', '1:02:03']);
});

test('a strip covers the whole clip, even where its moments leave gaps', () => {
  const moments = [10, 20, 30, 40, 50].map((start) => ({ start, end: start + 2 }));
  expect(stripOf(moments, 3)).toEqual([
    { start: 0, end: 30, at: 11 },
    { start: 30, end: 50, at: 31 },
    { start: 50, end: 52, at: 51 },
  ]);
  expect(stripOf([], 3)).toEqual([]);
});
