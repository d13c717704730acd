import { existsSync } from 'node:fs';
import { expect, it } from 'vitest';
import { indexedCollection } from '../fixtures/workspace';

it('adds one keyword through the list or ghost text, and offers none that the caption has', async () => {
  const { engine, write } = await indexedCollection();
  const sentence = 'A boat sails on the open water.';
  write('sea-1.txt', `blue, sea, ${sentence}`);
  await engine.refresh(['sea-1.txt']);

  for (const [marked, expected, hasGhost] of [
    [',‸blue, sea', 'waves, blue, sea', false],
    ['wa‸blue, sea', 'waves, blue, sea', true],
    ['portrait, stri‸blue, sea', 'portrait, stripes, blue, sea', true],
    ['blue,‸ sea', 'blue, waves, sea', true],
    ['blue, ‸sea', 'blue, waves, sea', true],
    ['bl‸ue, sea', 'blue, waves, sea', false],
    [`blue, sea, wa‸${sentence}`, `blue, sea, waves, ${sentence}`, true],
    [`blue, sea, ${sentence}‸`, `blue, sea, ${sentence} waves`, false],
  ] as const) {
    const [text, offset] = [marked.replace('‸', ''), marked.indexOf('‸')];
    const { start, end, lead, items, ghost } = await engine.complete('sea-1.txt', text, offset);
    expect(text.slice(0, start) + lead + items[0].insert + text.slice(end), marked).toBe(expected);
    expect(ghost && marked.replace('‸', ghost), marked).toBe(hasGhost ? expected : undefined);
    expect(
      items.map(({ term }) => term),
      marked,
    ).not.toContain('blue');
  }
});

it('edits a new caption that has never been saved in its buffer, and makes no file', async () => {
  const { engine, at } = await indexedCollection();
  const unsaved = { 'sea-9.txt': 'dawn, mist' };
  const edits = [{ files: ['sea-9.png'], remove: ['mist'] }];
  expect((await engine.edit({ edits, unsaved })).buffers).toEqual([{ path: 'sea-9.txt', text: 'dawn' }]);
  expect(existsSync(at('sea-9.txt'))).toBe(false);
});
