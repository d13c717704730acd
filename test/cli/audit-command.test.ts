import { expect, it } from 'vitest';
import { sandbox } from './run-cli';

const { json, run, makeFolder } = sandbox();

it('lists findings best first, with null where a field does not apply', async () => {
  await makeFolder('copies', ['sky', 'sky', 'Sky']);
  const { rows } = await json(['audit', 'copies', '--preset', 'offline']);
  expect(rows.map(({ kind }) => kind)).toEqual(['duplicate', 'duplicate', 'duplicate', 'spelling']);
  expect(rows[3]).toEqual({
    kind: 'spelling',
    file: null,
    term: 'Sky',
    other: 'sky',
    score: 0.8,
    reason: expect.any(String),
  });
  expect((await json(['audit', 'copies', '--kind', 'spelling'])).rows).toEqual([rows[3]]);
});

it('checks for training, up to --top findings', async () => {
  await makeFolder('training', ['', 'sky\nsea']);
  const { rows } = await json(['audit', 'training', '--training', '--top', '1']);
  expect(rows).toMatchObject([{ kind: 'empty', file: '0.png' }]);
});

it('names the kinds when given another', async () => {
  const { status, stderr } = await run(['audit', '.', '--kind', 'wrong']);
  expect([status, stderr]).toEqual([1, expect.stringContaining('missing, doubtful')]);
});
