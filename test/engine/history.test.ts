import { renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { inspect } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openStore } from '../../src/store';
import { drawPicture } from '../fixtures/pictures';
import { treeOf } from '../fixtures/tree';
import { workspace } from '../fixtures/workspace';

const NAMES = ['a', 'b', 'c', 'd'];
const NOTES = ['folder rules', 'dismissals', 'dismissed findings', 'unreviewed', 'removals', 'exports'];

/** An export that changes no file, and so makes no entry, still notes when it was made. */
const timeless = (notes) =>
  inspect(notes, { depth: null, sorted: true, breakLength: 1 }).replace(/time: \d+/g, '');

async function collection() {
  const space = workspace({
    'a.txt': 'sky, sea\n',
    'b.txt': 'sky',
    'lost.txt': 'stray',
    'metadata.jsonl': '{"file_name": "d.png", "tags": ["sun"]}\n',
    'sub/.keep': '',
  });
  for (const [index, name] of NAMES.entries()) space.write(`${name}.png`, await drawPicture('sun', index));
  return { ...space, open: () => space.open({ captionsOnly: true }) };
}

const [item, term] = [fc.nat(NAMES.length - 1), fc.constantFrom('sky', 'sea', 'sun')];
const kinds = [
  ...['add', 'remove', 'suggest', 'screenful', 'dismiss', 'review', 'ask', 'rule', 'finding'],
  ...['move', 'trash', 'export', 'reopen', 'undo', 'undo', 'undo', 'redo', 'redo'],
];
const steps = fc.array(fc.tuple(fc.constantFrom(...kinds), item, term), { minLength: 40, maxLength: 40 });

test.each(fc.sample(steps, { seed: 14, numRuns: 6 }).map((sequence) => [sequence]))(
  'undo and redo walk through exactly the states that random actions left (%#)',
  async (sequence) => {
    const space = await collection();
    let engine = space.open();
    const [orphan] = await engine.audit({ kinds: ['orphan'] });
    const store = openStore(space.store);
    const state = async () => ({
      items: await engine.items(),
      files: treeOf(space.folder),
      notes: store.userData.transaction(() =>
        NOTES.map((table) => timeless(store.userData.table(table).values())),
      ),
    });
    const actions = {
      add: (file, word) => engine.edit({ edits: [{ files: [file], add: [word] }], reviewed: true }),
      remove: (file, word) => engine.edit({ edits: [{ files: [file], remove: [word] }] }),
      suggest: (file, word) => engine.edit({ edits: [{ files: [file], add: [word] }], suggested: true }),
      screenful: (file, word, files) =>
        engine.edit({
          edits: [{ files: [file], add: [word] }],
          dismiss: { files: files.slice(-2), term: word },
        }),
      dismiss: (file, word) => engine.dismiss(file, word, word !== 'sun'),
      review: (file) => engine.markReviewed([file]),
      ask: (file) => engine.markUnreviewed([file]),
      rule: (_, word) => engine.setRules('', { never: word === 'sun' ? [] : [word] }),
      finding: (_, word) => engine.dismissFindings([orphan], word !== 'sun'),
      move: (file) => engine.relocate([file], { directory: space.at(basename(file) === file ? 'sub' : '') }),
      trash: (file, _, files) => files.length > 2 && engine.relocate([file], 'trash'),
      export: () => engine.export({ format: 'csv', out: space.at('all.csv'), overwrite: true }),
    };
    // The model is a list of states, and a place in it.
    const states = [await state()];
    let place = 0;
    async function walk(direction) {
      const to = place + (direction === 'undo' ? -1 : 1);
      const next = (await engine.history())[direction];
      expect(next !== undefined).toBe(to in states);
      const { batch, refused } = await engine[direction]();
      expect([batch, refused]).toEqual([next?.batch, []]);
      if (next) place = to;
      expect(await state()).toEqual(states[place]);
    }

    for (const [kind, index, word] of sequence) {
      if (kind === 'undo' || kind === 'redo') await walk(kind);
      else if (kind === 'reopen') {
        await engine.close();
        engine = space.open();
      } else {
        const [files, last] = [await engine.select({}), (await engine.history()).undo?.batch];
        await actions[kind](files[index % files.length], word, files);
        const now = await state();
        if ((await engine.history()).undo?.batch !== last) {
          expect(now).not.toEqual(states[place]);
          states.splice(++place, states.length, now);
        } else expect(now).toEqual(states[place]);
      }
    }
    expect(states.length).toBeGreaterThan(3);
    while (place > 0) await walk('undo');
    while (place < states.length - 1) await walk('redo');
    await store.close();
  },
  60_000,
);

test.each([
  ['in the editor', true],
  ['by another program', false],
])('entries follow an item that is renamed %s', async (_, isTold) => {
  const space = await collection();
  const first = space.open();
  await first.edit({ edits: [{ files: ['a.png'], add: ['sun'] }] });
  await first.edit({ edits: [{ files: ['b.png'], remove: ['sky'] }] });
  const moves = [
    ['a.png', 'sub/x.png'],
    ['a.txt', 'sub/x.txt'],
    ['b.png', 'y.png'],
  ].map(([from, to]) => ({ from, to }));
  for (const { from, to } of moves) renameSync(space.at(from), space.at(to));
  if (isTold) await first.moved(moves);
  const engine = space.open();
  expect(await engine.undo()).toMatchObject({ restored: ['y.png'], title: 'Remove “sky” from b.png' });
  expect(await engine.undo()).toMatchObject({ restored: ['sub/x.png'], refused: [] });
  expect(['y.txt', 'sub/x.txt'].map(space.read)).toEqual(['sky', 'sky, sea\n']);
  await engine.redo();
  expect(space.read('sub/x.txt')).toBe('sky, sea, sun\n');
});

test('an entry whose item has gone stays until the item is back', async () => {
  const space = await collection();
  const engine = space.open();
  await engine.edit({ edits: [{ files: ['b.png'], remove: ['sky'] }] });
  renameSync(space.at('b.png'), join(space.root, 'b.png'));
  expect(await engine.undo()).toMatchObject({ restored: [], blocked: [{ path: 'b.txt', text: 'sky' }] });
  renameSync(join(space.root, 'b.png'), space.at('b.png'));
  expect((await engine.undo()).restored).toEqual(['b.png']);
});

test('an edit and the move that joins it are one entry, and an implied review is none', async () => {
  const space = await collection();
  const engine = space.open();
  const start = treeOf(space.folder);
  const { batch } = await engine.edit({ edits: [{ files: ['a.png'], add: ['sun'] }], suggested: true });
  await engine.relocate(['b.png'], 'trash', [], batch);
  await engine.markReviewed(['a.png'], { implied: true });
  const end = treeOf(space.folder);
  expect(await engine.undo()).toMatchObject({ batch, restored: ['b.png', 'a.png'] });
  expect(treeOf(space.folder)).toEqual(start);
  await engine.redo();
  expect(treeOf(space.folder)).toEqual(end);
});

test('a dismissal that is undone by name leaves the later ones', async () => {
  const engine = (await collection()).open();
  const { batch } = await engine.edit({ edits: [], dismiss: { files: ['c.png'], term: 'sky' } });
  await engine.dismiss('c.png', 'sea');
  expect(await engine.undo({ batch })).toMatchObject({ title: 'Dismiss “sky” for c.png' });
  expect((await engine.items(['c.png']))[0].dismissed).toEqual(['sea']);
});
