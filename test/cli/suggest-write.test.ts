import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeCollection } from '../fixtures/pictures';
import { sandbox } from './run-cli';

const { root, json, textsIn } = sandbox();
const rowsOf = async (command, ...args) =>
  (await json([command, 'photos', ...args, '--preset', 'offline'])).rows;

test('written suggestions are one batch, unreviewed, and no evidence until a person has looked', async () => {
  await makeCollection(join(root, 'photos'));
  const before = textsIn('photos');
  const [written, other] = [['sun-9.png', 'sun-10.png'], 'sun-11.png'];
  const write = [...written, '--write', '--min-confidence', '0.4'];
  const suggested = await rowsOf('suggest', other);

  const preview = await rowsOf('suggest', ...write, '--dry-run');
  expect(textsIn('photos')).toEqual(before);
  expect(await rowsOf('suggest', ...write)).toEqual(preview);
  const terms = preview[0].keywords.map(({ term }) => term);
  expect(terms.toSorted()).toEqual(['circle', 'red', 'sun']);
  expect(textsIn('photos')['sun-9.txt']).toBe(`${terms.join(', ')}\n`);

  expect(await rowsOf('captions', '--where', 'unreviewed')).toMatchObject([
    { file: 'sun-10.png', unreviewed: true },
    { file: 'sun-9.png', unreviewed: true },
  ]);
  expect(await rowsOf('suggest', other)).toEqual(suggested);

  expect(await rowsOf('edit', 'sun-9.png', '--reviewed')).toEqual([{ file: 'sun-9.png', keywords: terms }]);
  expect(await rowsOf('captions', '--where', 'unreviewed')).toMatchObject([{ file: 'sun-10.png' }]);
  expect(await rowsOf('suggest', other)).not.toEqual(suggested);

  // The review is an entry of its own.
  await rowsOf('undo');
  await rowsOf('undo');
  expect(textsIn('photos')).toEqual(before);
}, 120_000);
