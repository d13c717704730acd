import { expect, test } from 'vitest';
import { clock } from '../../../src/webview/kit/player/time';

test('a time reads as on a player, and rounding never gives sixty seconds', () => {
  expect([0, 2.46, 59.97, 727, 3723].map(clock)).toEqual(['0:00.0', '0:02.5', '1:00', '12:07', '1:02:03']);
});
