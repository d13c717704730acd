import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { sandbox } from './run-cli';

const { root, json, run, makeFolder, textsIn } = sandbox();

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

it('streams the same findings, in the order in which they are found', async () => {
  await makeFolder('streamed', ['sky', 'sky', 'Sky']);
  const args = ['audit', 'streamed', '--preset', 'offline'];
  const { rows } = await json([...args, '--stream']);
  expect(rows.map(({ kind }) => kind)).toEqual(['spelling', 'duplicate', 'duplicate', 'duplicate']);
  expect(new Set(rows)).toEqual(new Set((await json(args)).rows));
  const { status, stdout } = await run([...args, '--stream', '--strict']);
  expect([status, stdout.split('\n')[0]]).toEqual([1, expect.stringMatching(/^ 0.80 +spelling +“Sky”/)]);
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

it('previews the fixes, makes them as one batch, and ends with the settings', async () => {
  const texts = [...['sea', 'sky', 'sun', 'sand', 'sail'].map((word) => `ohwx, ${word}`), 'boat'];
  await makeFolder('fixes', [...texts, 'ohwx, A red boat lies on a beach. Behind it is a']);
  const before = textsIn('fixes');
  const check = ['audit', 'fixes', '--training'];
  const dry = await run([...check, '--fix', '--dry-run', '--strict']);
  expect([dry.status, dry.stdout, textsIn('fixes')]).toEqual([
    1,
    expect.stringContaining('Behind it'),
    before,
  ]);

  const { status, stderr } = await run([...check, '--fix', '--strict']);
  expect([status, stderr]).toEqual([
    0,
    expect.stringMatching(/caption_extension = ".txt".*\n +keep_tokens = 1/),
  ]);
  expect(textsIn('fixes')).toEqual({
    ...before,
    '5.txt': 'ohwx, boat',
    '6.txt': 'ohwx, A red boat lies on a beach.',
  });
  await run(['undo', 'fixes']);
  expect(textsIn('fixes')).toEqual(before);
});

it('deletes a caption with no picture only if its kind is named', async () => {
  await makeFolder('stray', ['sky', 'sky, sea', 'sea']);
  writeFileSync(join(root, 'stray/gone.txt'), 'sky, sea');
  const fix = ['audit', 'stray', '--preset', 'offline', '--fix'];
  expect((await run(fix)).stderr).toContain('orphan');
  expect(textsIn('stray')).toHaveProperty(['gone.txt']);
  await run([...fix, '--kind', 'orphan']);
  expect(textsIn('stray')).not.toHaveProperty(['gone.txt']);
});

it('trashes a copy only if its kind is named, and it says nothing more', async () => {
  await makeFolder('culled', ['sky', 'sky']);
  const fix = ['audit', 'culled', '--preset', 'offline', '--fix'];
  expect((await json(fix)).rows).toEqual([]);
  expect((await json([...fix, '--kind', 'duplicate'])).rows).toMatchObject([{ kind: 'duplicate' }]);
  expect(Object.keys(textsIn('culled'))).toHaveLength(1);

  await makeFolder('unlike', ['sky', 'sea']);
  expect((await run([...fix.with(1, 'unlike'), '--kind', 'duplicate'])).status).toBe(1);
  expect(Object.keys(textsIn('unlike'))).toHaveLength(2);
});
