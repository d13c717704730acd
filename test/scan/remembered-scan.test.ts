import { readdirSync, renameSync, rmSync, statSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { entryFrom } from '../../src/captions/entry';
import { Catalogue } from '../../src/scan/catalogue';
import { readText, textIn } from '../../src/scan/files';
import { ScanCache } from '../../src/scan/scan-cache';
import { workspace } from '../fixtures/workspace';

vi.mock('../../src/scan/files', { spy: true });

// A minute on, every file is old enough for its stamp to be trusted.
beforeEach(() => void vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 60_000 }));
afterEach(() => void vi.useRealTimers());

/** Waits until the file system's clock has moved on, as it has between any two openings. */
function tick({ root }) {
  const touch = () => {
    writeFileSync(join(root, 'clock'), 'x');
    return statSync(join(root, 'clock')).ctimeMs;
  };
  for (const start = touch(); touch() === start; );
}

const documents = {
  of: (path) =>
    readText(path, 99) === 'shows' ? [{ image: 'b.svg', sentences: ['A logo.'], words: [] }] : [],
};

/** Opens the folder as the indexer does, with `told` what the worker then holds. */
function open(space, { options = {}, scans = {}, caches = {} } = {}) {
  const all = { folder: space.folder, ...options };
  const remembering = { store: space.store, reader: 'one', ...scans };
  const told = new Map(
    new ScanCache(all, remembering)
      .get()
      .all()
      .map((entry) => [entry.file, entry]),
  );
  const catalogue = new Catalogue(all, { scans: remembering, documents, ...caches });
  const takeIn = ({ entries, removed }) => {
    for (const file of removed) told.delete(file);
    for (const entry of entries) told.set(entry.file, entry);
  };
  vi.clearAllMocks();
  const changes = catalogue.scan();
  const reads = vi.mocked(readText).mock.calls.length + vi.mocked(textIn).mock.calls.length;
  takeIn(changes);
  catalogue.remember(0);
  tick(space);
  return { catalogue, told, takeIn, changes, reads };
}

const FILES = { 'a.png': 'pixels', 'a.txt': 'fox', 'p/b.png': 'pixels', 'p/b.txt': 'hen' };

it('reads no file of an unchanged folder, and reports nothing', () => {
  const space = workspace(FILES);
  expect(open(space).reads).toBe(2);
  const headerOf = vi.fn();
  const { told, changes, reads } = open(space, { caches: { headerOf } });
  expect([reads, headerOf.mock.calls, changes.entries, changes.removed]).toEqual([0, [], [], []]);
  expect(told.get('p/b.png').keywords).toEqual(['hen']);
});

it('sees a caption that changed but kept its size and date, and reads only that', () => {
  const space = workspace(FILES);
  utimesSync(space.at('a.txt'), 1000.5, 1000.5);
  open(space);
  space.write('a.txt', 'owl');
  utimesSync(space.at('a.txt'), 1000.5, 1000.5);
  const { told, reads } = open(space);
  expect([told.get('a.png').keywords, reads]).toEqual([['owl'], 1]);
});

it('reads again what was so fresh that a second change could have the same time', () => {
  const space = workspace(FILES);
  vi.setSystemTime(statSync(space.at('a.png')).ctimeMs);
  open(space);
  vi.setSystemTime(Date.now() + 60_000);
  expect([open(space).reads, open(space).reads]).toEqual([2, 0]);
});

it('sees two directories swap their names', () => {
  const space = workspace({ 'p/a.png': 'pixels', 'q/a.png': 'pixels', 'p/a.txt': 'fox', 'q/a.txt': 'hen' });
  open(space);
  for (const [from, to] of ['pr', 'qp', 'rq']) renameSync(space.at(from), space.at(to));
  expect(open(space).told.get('p/a.png').keywords).toEqual(['hen']);
});

it('starts afresh for another encoding, another program, or a damaged memory', () => {
  const space = workspace(FILES);
  open(space);
  const blobs = join(space.store, 'cache', 'blobs');
  truncateSync(join(blobs, readdirSync(blobs)[0]), 100);
  for (const change of [{}, { options: { encoding: 'latin1' } }, { scans: { reader: 'another' } }]) {
    const { told, reads } = open(space, change);
    expect([told.get('a.png').keywords, reads]).toEqual([['fox'], 2]);
  }
});

it('keeps much prose in a file of its own, which may be replaced, damaged or deleted at any time', () => {
  const space = workspace();
  const cache = new ScanCache({ folder: space.folder }, { store: space.store, reader: 'one' });
  function put(animal) {
    const entries = [...'abcde'].map((name) => {
      const caption = { keywords: [], sentences: [`Ein ${animal} läuft.`, name.repeat(1e6)] };
      const origins = [{ path: `${name}.txt`, kind: 'text', name: '', caption, takesKeywords: true }];
      return entryFrom({ file: `${name}.png`, origins });
    });
    return cache.put(entries.map((entry) => [entry, entry]));
  }
  const lastOf = (scan) => scan.all()[4].sentences[0];
  const [written, read] = [put('Fuchs'), cache.get()];
  put('Bär');
  expect([written, read, cache.get()].map(lastOf)).toEqual(
    ['Fuchs', 'Fuchs', 'Bär'].map((animal) => `Ein ${animal} läuft.`),
  );

  const blobs = join(space.store, 'cache', 'blobs');
  const texts = readdirSync(blobs).filter((name) => name.includes('.'));
  expect([texts.length, cache.get().isSound()]).toEqual([1, true]);
  writeFileSync(join(blobs, texts[0]), 'x', { flag: 'r+' });
  expect(cache.get().isSound()).toBe(false);
  expect(open(space).changes.since).toBe('');
  put('Bär');
  for (const name of readdirSync(blobs)) if (name.includes('.')) rmSync(join(blobs, name));
  expect(cache.get().files).toEqual([]);
});

it('remembers which items have vectors, for that kind of vectors and while the cache has them', () => {
  const space = workspace(FILES);
  function contentsWith(kind, content) {
    const vectors = kind && { contentOf: vi.fn(() => content) };
    const { told } = open(space, { scans: { vectors: kind }, caches: { vectors } });
    return [told.get('p/b.png').content, vectors?.contentOf.mock.calls.length];
  }
  expect(contentsWith('small', 'hash')).toEqual(['hash', 2]);
  space.write('a.txt', 'owl');
  expect(contentsWith()).toEqual([undefined, undefined]);
  expect(contentsWith('small', 'hash')).toEqual(['hash', 1]);
  expect(contentsWith('large')).toEqual([undefined, 2]);
  expect(contentsWith('large', 'since made')).toEqual(['since made', 2]);
  expect(contentsWith('large')[0]).toBeUndefined();
});

it('reads the same as a fresh scan, whatever changes while the folder is open or closed', () => {
  const names = [
    'a.png',
    'a.jpg',
    'a.txt',
    'a.de.txt',
    'a.md',
    'b.svg',
    'b.txt',
    'c.md',
    'c.wav',
    'c.srt',
    'metadata.csv',
  ];
  const path = fc
    .tuple(fc.constantFrom('', '', 'p/'), fc.constantFrom(...names))
    .map((parts) => parts.join(''));
  const table = 'file_name,tags\na.png,row\np/a.jpg,deep\nb.svg,drawn\n';
  const text = fc.constantFrom(
    'x',
    'y',
    'shows',
    'A fox sleeps.',
    Buffer.from([0xe9]),
    table,
    table.replace('row', 'other'),
  );
  const write = fc.record({ path, text });
  const change = fc.oneof(
    { arbitrary: write, weight: 3 },
    { arbitrary: fc.record({ path: fc.oneof(path, path, fc.constant('p')) }), weight: 3 },
    { arbitrary: fc.record({ path: fc.constant('.gitignore'), text: fc.constantFrom('p/', '') }), weight: 1 },
  );
  const round = fc.record({ changes: fc.array(change, { maxLength: 4 }), closed: fc.boolean() });
  const rounds = fc.array(round, { minLength: 4, maxLength: 8 });
  fc.assert(
    fc.property(fc.array(write, { maxLength: 16, size: 'max' }), rounds, (files, rounds) => {
      const space = workspace(Object.fromEntries(files.map(({ path, text }) => [path, text])));
      let opened = open(space);
      for (const { changes, closed } of rounds) {
        for (const { path, text } of changes)
          text === undefined ? space.remove(path) : space.write(path, text);
        tick(space);
        if (closed) opened = open(space);
        else opened.takeIn(opened.catalogue.refresh(changes.map(({ path }) => path)));
        opened.catalogue.remember(0);

        const fresh = new Catalogue({ folder: space.folder }, { documents });
        fresh.scan();
        expect(opened.told).toEqual(new Map(fresh.entries));
        expect(new Map(opened.catalogue.entries)).toEqual(opened.told);
        expect(opened.catalogue.loose().sort()).toEqual(fresh.loose().sort());
      }
    }),
    { numRuns: 30 },
  );
});
