import { statSync, symlinkSync, utimesSync } from 'node:fs';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { BlockingThread } from '../../src/engine/process/blocking-thread';
import { Catalogue } from '../../src/scan/catalogue';
import { readHeader } from '../../src/scan/embedded/header';
import { box, picture } from '../fixtures/photos';
import { workspace } from '../fixtures/workspace';

const COUNT = 60;
const NAMES = Array.from({ length: COUNT }, (_, index) => `day ${index + 10}/a`);
const xmp = (keyword) =>
  `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
  <rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:subject><rdf:Bag><rdf:li>${keyword}</rdf:li>
  </rdf:Bag></dc:subject></rdf:Description></rdf:RDF></x:xmpmeta>`;

let stepMilliseconds = 0;
let cpuMicroseconds = 0;

beforeEach(() => {
  let time = 0;
  [stepMilliseconds, cpuMicroseconds] = [2, 0];
  vi.spyOn(performance, 'now').mockImplementation(() => (time += stepMilliseconds));
  vi.spyOn(process, 'cpuUsage').mockImplementation(() => ({ user: cpuMicroseconds, system: 0 }));
});
afterEach(() => void vi.restoreAllMocks());

const thread = new BlockingThread('fetch');
const settle = () => new Promise((resolve) => setTimeout(resolve, 150));

function scanned({ folder, store }, fetch = (kind, requests) => thread.call(kind, requests)) {
  const [fetchAll, headerOf] = [vi.fn(fetch), vi.fn(readHeader)];
  const scans = store && { store, reader: 'one' };
  const catalogue = new Catalogue({ folder }, { scans, fetchAll, headerOf });
  const { entries } = catalogue.scan();
  catalogue.remember(0);
  return {
    catalogue,
    fetchAll,
    changed: entries,
    kinds: new Set(fetchAll.mock.calls.map(([kind]) => kind)),
    headersRead: headerOf.mock.calls.length,
  };
}

async function archive() {
  const jpeg = await picture();
  return workspace(
    Object.fromEntries(
      NAMES.flatMap((name) => [
        [`${name}.jpg`, jpeg],
        [`${name}.xmp`, xmp('fox')],
      ]),
    ),
  );
}

it('reads from a slow drive what it reads from a quick one, faults included', async () => {
  const space = await archive();
  const far = box('moov', box('free', Buffer.alloc(9000)), box('udta', box('XMP_', xmp('inside'))));
  const awkward = {
    'b.mp4': Buffer.concat([box('ftyp', 'isom'), box('mdat', Buffer.alloc(20_000)), far]),
    'b.srt': '00:00:01,000 --> 00:00:02,000\nHarbour lights\n',
    'c.jpg': 'no picture',
    'c.nef': '',
    'c.txt': Buffer.from([0xe9]),
    'd.png': 'pixels',
    'd.xmp': '<x:xmpmeta',
    'd.txt': 'long, '.repeat(50_000),
    'metadata.csv': 'file_name,tags\nd.png,row\n',
    '.gitignore': 'left/',
    'left/e.png': 'pixels',
  };
  for (const [name, content] of Object.entries(awkward)) space.write(`day 69/${name}`, content);
  symlinkSync('nowhere', space.at('day 69/b.txt'));
  const slow = scanned({ folder: space.folder });
  expect(slow.kinds).toEqual(new Set(['listing', 'family']));
  expect(slow.headersRead).toBeLessThan(COUNT / 4);
  expect(slow.catalogue.entries.get('day 69/b.mp4').keywords).toEqual(['inside']);

  // A thread that has failed fetches nothing.
  const unfetched = scanned({ folder: space.folder }, () => []);
  stepMilliseconds = 0.01;
  const quick = scanned({ folder: space.folder });
  expect(quick.kinds).toEqual(new Set());
  for (const { catalogue } of [slow, unfetched]) {
    expect(new Map(catalogue.entries)).toEqual(new Map(quick.catalogue.entries));
    expect(catalogue.problems()).toEqual(quick.catalogue.problems());
  }
});

it('fetches nothing where the time goes on parsing', async () => {
  cpuMicroseconds = 1e6;
  expect(scanned(await archive()).kinds).toEqual(new Set());
});

it('finds each sidecar that changed on a slow drive, though it kept its size and date', async () => {
  const space = await archive();
  for (const name of NAMES) utimesSync(space.at(`${name}.xmp`), 1000.5, 1000.5);
  await settle();
  scanned(space);
  const unchanged = scanned(space);
  expect([unchanged.changed, unchanged.kinds]).toEqual([[], new Set(['listing', 'stamp'])]);

  const edited = NAMES.filter((_, place) => place % 2 === 1);
  for (const name of edited) {
    space.write(`${name}.xmp`, xmp('owl'));
    utimesSync(space.at(`${name}.xmp`), 1000.5, 1000.5);
  }
  await settle();
  const { changed, headersRead } = scanned(space);
  expect(changed.map(({ file, keywords, size }) => [file, keywords, size])).toEqual(
    edited.map((name) => [`${name}.jpg`, ['owl'], [30, 20]]),
  );
  expect(headersRead).toBe(0);
});

it('takes in many changes on a slow drive as a fresh scan would', async () => {
  const space = await archive();
  const { catalogue, fetchAll } = scanned({ folder: space.folder });
  const changes = [
    (name) => space.write(`${name}.xmp`, xmp('owl')),
    (name) => space.write(`${name}.txt`, 'hare'),
    (name) => space.remove(`${name}.xmp`),
    (name) => space.remove(`${name}.jpg`),
  ];
  for (const [place, name] of NAMES.entries()) changes[place % changes.length](name);
  catalogue.refresh(NAMES.flatMap((name) => ['jpg', 'xmp', 'txt'].map((kind) => `${name}.${kind}`)));
  expect(fetchAll).toHaveBeenCalledWith('kinds', expect.anything());
  const fresh = scanned({ folder: space.folder }, () => []).catalogue;
  expect(new Map(catalogue.entries)).toEqual(new Map(fresh.entries));
});

it('does not trust the fetched stamp of a sidecar that could still change within its time', async () => {
  const space = await archive();
  const path = space.at(`${NAMES.at(-1)}.xmp`);
  utimesSync(path, statSync(path).atime, Date.now() / 1000 + 3600.5);
  await settle();
  const requests = [NAMES[0], NAMES.at(-1)].map((name) => [space.folder, [`${name}.jpg`, `${name}.xmp`]]);
  expect(thread.call('stamp', requests).map(Number.isNaN)).toEqual([false, true]);
});

it('goes on without a thread that cannot start', () => {
  expect(new BlockingThread('missing').call('stamp', [])).toBeUndefined();
});
