import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { beforeAll, expect, test } from 'vitest';
import { makeCollection } from '../fixtures/pictures';
import { sandbox } from './run-cli';

const { root, start, json } = sandbox();
const request = (file, text) => `${JSON.stringify({ file, text })}\n`;

beforeAll(() => makeCollection(join(root, 'photos')));

test('each line is answered before the next is sent, by its picture and its text', async () => {
  const child = start('complete', 'photos', '--json');
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const ask = async (file, text) => {
    child.stdin.write(request(file, text));
    return JSON.parse((await replies.next()).value);
  };

  expect((await ask('sea-9.png', 's')).items[0]).toBe('sea');
  expect((await ask('sun-9.png', 's')).items[0]).toBe('sun');
  expect((await ask('sun-9.png', 'sun, red, ')).items[0]).toBe('circle');
  writeFileSync(join(root, 'photos/sea-10.txt'), 'lighthouse');
  await expect
    .poll(async () => (await ask('sea-9.png', 'lig')).items, { timeout: 20_000 })
    .toEqual(['lighthouse']);
  child.stdin.end();
  expect(await once(child, 'close')).toEqual([0, null]);
});

test('a bad line gets an error as its reply, and the rest go on', async () => {
  const input = [
    '{oops\n',
    'null\n',
    request('sun-9.png', 7),
    request('moon.png', ''),
    request('sun-9.png', 'ci'),
  ];
  const { rows, status, stderr } = await json(['complete', 'photos'], input.join(''));
  expect(rows).toEqual([
    { file: null, items: [], error: expect.stringContaining('JSON') },
    { file: null, items: [], error: expect.stringContaining('"file"') },
    { file: 'sun-9.png', items: [], error: expect.stringContaining('"text"') },
    { file: 'moon.png', items: [], error: expect.stringContaining('moon.png') },
    { file: 'sun-9.png', items: expect.arrayContaining(['circle']), error: null },
  ]);
  expect(stderr.match(/line \d/g)).toEqual(['line 1', 'line 2', 'line 3', 'line 4']);
  expect(status).toBe(0);
});

test('a byte order mark, Windows line ends, blank lines and no last line end change nothing', async () => {
  const line = request('sun-9.png', 'ci').trim();
  const { rows } = await json(['complete', 'photos'], `\ufeff${line}\r\n\r\n${line}`);
  expect(rows.map(({ items }) => items[0])).toEqual(['circle', 'circle']);
});

test.skipIf(process.platform === 'win32')('Ctrl+C ends it', async () => {
  const child = start('complete', 'photos');
  child.stdin.write(request('sun-9.png', ''));
  await once(child.stdout, 'data');
  child.kill('SIGINT');
  expect(await once(child, 'close')).toEqual([null, 'SIGINT']);
});
