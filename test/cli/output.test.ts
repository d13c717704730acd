import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { printable, table } from '../../src/cli/output';
import { sandbox } from './run-cli';

const { makeFolder, start, run, json } = sandbox();

// Several times what a pipe holds.
const keywords = Array.from({ length: 100 }, (_, index) => `a-long-keyword-${index}`);
beforeAll(() => makeFolder('large', Array(400).fill(keywords.join(', '))));

test('large output arrives whole', async () => {
  const { rows } = await json(['captions', 'large']);
  expect(rows).toHaveLength(400);
  expect(rows.at(-1).keywords).toEqual(keywords);
});

test('a reader that stops early ends the command quietly', async () => {
  const child = start('captions', 'large', '--json');
  child.stdout.once('data', () => child.stdout.destroy());
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  expect({ stderr, status }).toEqual({ stderr: '', status: 0 });
});

test('a table shows captions in the encoding given', async () => {
  await makeFolder('latin', [Buffer.from('café, crème', 'latin1')]);
  const { stdout } = await run(['captions', 'latin', '--encoding', 'windows-1252']);
  expect(stdout).toBe('File   Caption\n0.png  café, crème\n');
});

test('columns line up by their width on a terminal, with control characters spelled out', () => {
  const columns = [
    { heading: 'Term', cell: (row) => row[0] },
    { heading: 'N', cell: (row) => row[1], align: 'right' as const },
  ];
  const rows = [
    ['東京タワー', 7],
    ['e\u0301', 12],
    ['\x1b[2J', 1],
  ];
  expect(table(columns, rows)).toEqual([
    'Term         N',
    '東京タワー   7',
    'e\u0301           12',
    '\\u001b[2J    1',
  ]);
});

test('escaping JSON for a terminal removes every control character and keeps its meaning', () => {
  const anyText = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string({ unit: 'binary-ascii' }),
    fc.constant('\\\x9b'),
  );
  fc.assert(
    fc.property(anyText, (keyword) => {
      const line = printable(JSON.stringify(keyword));
      expect(line).not.toMatch(/\p{Cc}/u);
      expect(JSON.parse(line)).toBe(keyword);
    }),
  );
});

test('an error message spells out the control characters of what it quotes', async () => {
  const { stderr } = await run(['captions', 'large', 'a\x1b[2J\n.png']);
  expect(stderr).toMatch(/^error: \P{Cc}+\n$/u);
});

test.each(['index', 'captions', 'suggest', 'complete', 'terms', 'eval', 'rules', 'edit', 'undo', 'export'])(
  'the help of %s has an example',
  async (name) => {
    const { stdout, status } = await run([name, '--help']);
    expect(stdout.split('Examples:')[1]).toContain(`captionwalk ${name} photos`);
    expect(status).toBe(0);
  },
);
