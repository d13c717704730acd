import fs from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { companionMoves } from '../../src/engine/sidecar-pairing';
import { scratchDirectory } from '../store/program';

async function renamed(names: string[], from = 'a.jpg', to = 'b.jpg') {
  const folder = scratchDirectory();
  for (const name of names) fs.writeFileSync(join(folder, name), '');
  const { further, clashes } = await companionMoves([{ from: join(folder, from), to: join(folder, to) }]);
  return { moves: further.map((move) => `${basename(move.from)} > ${basename(move.to)}`), clashes };
}

test('a stray sidecar of any kind makes way for the picture’s own, under a free name', async () => {
  const { moves, clashes } = await renamed(['a.jpg', 'a.txt', 'b.txt', 'b (stray).txt', 'b.jpg.xmp']);
  expect(clashes[0].aside.map(({ to }) => basename(to)).sort()).toEqual([
    'b (stray 2).txt',
    'b.jpg (stray).xmp',
  ]);
  expect(moves).toEqual(['a.txt > b.txt']);
  expect(clashes).toHaveLength(1);
});

test('a picture with no caption takes the stray one, and the user is to be told', async () => {
  expect(await renamed(['a.jpg', 'b.txt'])).toMatchObject({ moves: [], clashes: [{ own: [] }] });
});

test('another picture’s sidecar stays where it is', async () => {
  expect(await renamed(['a.jpg', 'a.txt', 'b.png', 'b.txt'])).toMatchObject({
    moves: [],
    clashes: [{ sharedWith: 'b.png', left: [expect.stringMatching(/a\.txt$/)] }],
  });
});

test('a new extension does not make a stray of the picture’s own sidecar', async () => {
  expect(await renamed(['a.jpg', 'a.txt'], 'a.jpg', 'a.jpeg')).toEqual({ moves: [], clashes: [] });
});

test('a sidecar goes along when the editor composes an accent that the disk has apart', async () => {
  const { moves } = await renamed(['e\u0301.jpg', 'e\u0301.txt'], '\u00e9.jpg');
  expect(moves).toEqual(['e\u0301.txt > b.txt']);
});
