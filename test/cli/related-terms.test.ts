import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sequence, tone, wav } from '../features/sound/sounds';
import { sandbox } from './run-cli';

const { root, json, makeFolder } = sandbox();

test('a file that lacks the sense asked about is named, and the others are answered', async () => {
  await makeFolder('mixed', ['sun']);
  writeFileSync(join(root, 'mixed', 'low.wav'), wav(sequence([0.3, tone(300)])));
  writeFileSync(join(root, 'mixed', 'high.wav'), wav(sequence([0.3, tone(900)])));
  writeFileSync(join(root, 'mixed', 'high.txt'), 'beep');
  const options = ['--from', 'sound', '--preset', 'offline'];
  const { rows, stderr } = await json(['terms', 'mixed', '0.png', 'low.wav', ...options]);
  expect(rows.map(({ related }) => related[0]?.term)).toEqual([undefined, 'beep']);
  expect(stderr).toContain('"0.png" has no sound');
});
