/**
 * format-1.jsonl is every key and value of the user data that commit 7f8cb17 wrote, with FOLDER for the
 * folder's path. Each file in releases/ has the same for a longer history by that commit, with the files at its
 * start and end. Never write them again: they stand for what users have.
 */
import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { open } from 'lmdb';
import { expect, test } from 'vitest';
import { drawPicture } from '../fixtures/pictures';
import { isPicture, treeOf } from '../fixtures/tree';
import { workspace } from '../fixtures/workspace';

async function restore(store: string, stored: { key: string; outline?: string; bytes: string }[]) {
  const lmdb = open({ path: join(store, 'user-data'), encoding: 'binary', keyEncoding: 'binary' });
  for (const { key, outline = '', bytes } of stored) {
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
  const lines = readFileSync('test/faults/format-1.jsonl', 'utf8').replaceAll('FOLDER', space.folder);
  await restore(
    space.store,
    lines
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  );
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
    expect(await engine.undo()).toMatchObject({ restored, refused: [] });
  expect(['a.txt', 'b.txt', 'e.txt', 'metadata.jsonl'].map(space.read)).toEqual([
    'fox, snow\n',
    'owl\n',
    'hare\n',
    row('"lynx"'),
  ]);
  expect(existsSync(space.at('e.png'))).toBe(true);
});

test.skipIf(process.platform === 'win32').each([
  ['7f8cb17', 13],
  ['9a5aef6', 13],
  ['5d0729c', 15],
])('every shape that %s stored opens, undoes and redoes', async (release, batches) => {
  const { root, store, open } = workspace();
  const text = readFileSync(`test/faults/releases/${release}.json`, 'utf8');
  const { start, end, stored } = JSON.parse(
    text
      .replaceAll('ROOT', root)
      .replace(/(?<=")(LONG)+(?=\\?")/g, (run) => run.replaceAll('LONG', 'x'.repeat(8000))),
  );
  for (const [name, content] of Object.entries<string>(end)) {
    const path = join(root, name);
    mkdirSync(dirname(path), { recursive: true });
    if (content.startsWith('-> ')) symlinkSync(content.slice(3), path);
    else writeFileSync(path, content, isPicture(name) ? 'base64' : 'utf8');
  }
  await restore(store, stored);
  const without = (unwanted: RegExp, tree) =>
    Object.fromEntries(Object.entries(tree).filter(([name]) => !unwanted.test(name)));
  const now = () => without(/^store\/(?!trash)/, treeOf(root));
  const engine = open();
  await engine.settled();

  expect(await engine.rules()).toMatchObject([
    { never: ['wip*'], learnFrom: [join(root, 'source')] },
    { directory: 'sub', separate: true },
  ]);
  expect(await engine.items(['a.png', 'g.png', 'h.png', 'photo.jpg'])).toMatchObject([
    { unreviewed: true },
    { dismissed: ['snow'] },
    { unreviewed: true },
    { keywords: ['red'] },
  ]);
  expect(await engine.audit({ kinds: ['orphan'] })).toEqual([]);
  expect(await engine.searchLog()).toMatchObject([
    { id: 'like', like: ['a.png'], unlike: ['h.png'] },
    { id: 'region', region: { file: 'a.png', index: 0 } },
  ]);

  for (const [direction, files] of [
    ['undo', start],
    ['redo', without(/\.tmp$/, end)],
  ]) {
    for (let step = 0; step < batches; step++)
      expect(await engine[direction]()).toMatchObject({ batch: expect.any(String), refused: [] });
    expect((await engine.history())[direction]).toBeUndefined();
    expect(now()).toEqual(files);
  }
});
