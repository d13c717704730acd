/**
 * format-1.jsonl is every key and value of the user data that commit 7f8cb17 wrote, with FOLDER for the
 * folder's path. Never write it again: it stands for what users have.
 */
import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { open } from 'lmdb';
import { expect, test } from 'vitest';
import { drawPicture } from '../fixtures/pictures';
import { workspace } from '../fixtures/workspace';

async function restore(store: string, folder: string) {
  const lmdb = open({ path: join(store, 'user-data'), encoding: 'binary', keyEncoding: 'binary' });
  for (const line of readFileSync('test/faults/format-1.jsonl', 'utf8').trim().split('\n')) {
    const { key, outline = '', bytes } = JSON.parse(line.replaceAll('FOLDER', folder));
    const length = Buffer.alloc(outline ? 4 : 0);
    if (outline) length.writeUInt32LE(Buffer.byteLength(outline));
    // A note is filed under the hash of its path.
    const path = outline && JSON.parse(outline).path;
    const filed = path ? JSON.stringify([JSON.parse(key)[0], hash('sha256', path, 'base64url')]) : key;
    await lmdb.put(
      Buffer.from(filed),
      Buffer.concat([length, Buffer.from(outline), Buffer.from(bytes, 'base64')]),
    );
  }
  await lmdb.close();
}

const row = (tags: string) => `{"file_name":"d.png","tags":[${tags}],"notes":"${'x'.repeat(70_000)}"}\n`;

test.skipIf(process.platform === 'win32')('user data of format 1 opens whole', async () => {
  const space = workspace({
    'a.txt': 'füchsin, snow, winter\n',
    'sub/e.txt': 'hare\n',
    'lost.txt': 'stray\n',
    'metadata.jsonl': row('"lynx", "cat"'),
  });
  for (const [index, name] of ['a', 'b', 'c', 'd', 'sub/e', 'sub/f'].entries())
    space.write(`${name}.png`, await drawPicture('sun', index));
  await restore(space.store, space.folder);
  const engine = space.open();
  await engine.settled();

  expect(await engine.rules()).toEqual([
    { directory: '', never: ['wip*'], separate: false, learnFrom: [] },
    { directory: 'sub', never: [], separate: true, learnFrom: [] },
  ]);
  expect(await engine.items(['a.png', 'c.png'])).toMatchObject([
    { unreviewed: true },
    { dismissed: ['snow'] },
  ]);
  expect(await engine.audit({ kinds: ['orphan'] })).toEqual([]);
  expect(await engine.searchLog()).toMatchObject([
    { id: 'one', like: ['a.png'], terms: ['snow'], rounds: [{ right: ['c.png'], wrong: ['b.png'] }] },
  ]);

  for (const restored of [['a.png'], ['e.png'], ['d.png'], ['a.png', 'b.png'], []])
    expect(await engine.undo()).toEqual({ restored, refused: [] });
  expect(['a.txt', 'b.txt', 'e.txt', 'metadata.jsonl'].map(space.read)).toEqual([
    'fox, snow\n',
    'owl\n',
    'hare\n',
    row('"lynx"'),
  ]);
  expect(existsSync(space.at('e.png'))).toBe(true);
});
