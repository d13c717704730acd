import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { type BatchStep, batchOf, describeAll, describeProgress } from '../../src/engine/caption-batch';
import { mockCaptionServer } from '../fixtures/caption-server';
import { drawPicture } from '../fixtures/pictures';
import { workspace } from '../fixtures/workspace';

const SUN = 'A red sun hangs in the sky.';
const SEA = 'A red disc is sinking into the sea.';
const MINE = 'This is the view from our porch.';

const xmp = (fields: string) =>
  `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/">${fields}</rdf:Description></rdf:RDF></x:xmpmeta>`;

/** Different pictures with these names, beside the other files, and an engine whose server answers `SUN`. */
async function setUp(pictures: string[], files = {}) {
  const space = workspace(files);
  for (const [at, name] of pictures.entries()) space.write(name, await drawPicture('sun', at));
  const server = await mockCaptionServer(SUN);
  const open = () => space.open({ captionServer: { url: server.url } });
  const engine = open();
  await engine.settled();

  async function steps(files = pictures, { named = [], on = engine, ...options } = {}) {
    const all: BatchStep[] = [];
    const save = { minConfidence: 0, named: new Set(named) };
    for await (const step of describeAll(on, files, { save, ...options })) all.push(step);
    return all;
  }
  const write = async (files = pictures, options = {}) => engine.edit(batchOf(await steps(files, options)));
  return { ...space, server, open, engine, steps, write, put: space.write };
}

describe('a batch of whole captions', () => {
  it('goes to each kind of caption file, unreviewed, and one undo takes it back', async () => {
    const files = {
      'jsonl/metadata.jsonl': `{"file_name":"old.png","text":"${MINE}"}\n`,
      'csv/metadata.csv': `file_name,text\r\nold.png,${MINE}\r\n`,
      'xmp/old.xmp': xmp('<dc:subject><rdf:Bag><rdf:li>porch</rdf:li></rdf:Bag></dc:subject>'),
      'txt/old.txt': `${MINE}\n`,
    };
    const kinds = ['csv', 'jsonl', 'txt', 'xmp'];
    const fresh = kinds.map((kind) => `${kind}/new.png`);
    const { engine, server, write, read, at } = await setUp(
      [...fresh, ...kinds.map((kind) => `${kind}/old.png`)],
      files,
    );
    server.script.answer = 'A red, round sun hangs in a {pale|grey} sky ||| over the <sea> & land.';
    const prose = 'A red, round sun hangs in a (pale/grey) sky / over the <sea> & land.';

    expect((await write(fresh)).refused).toEqual([]);
    expect(await engine.items(fresh)).toMatchObject(
      fresh.map(() => ({ sentences: [prose], unreviewed: true })),
    );
    expect(read('txt/new.txt')).toBe(`${prose}\n`);
    expect(read('csv/metadata.csv')).toBe(`${files['csv/metadata.csv']}new.png,"${prose}"\r\n`);

    await engine.undo();
    for (const [path, text] of Object.entries(files)) expect(read(path)).toBe(text);
    expect(['txt/new.txt', 'xmp/new.xmp'].filter((path) => existsSync(at(path)))).toEqual([]);
  });

  it('follows the words of a named item, and replaces only its own unreviewed sentence', async () => {
    const named = ['a.png', 'b.png'];
    const { engine, server, write, read } = await setUp(named, {
      'a.txt': 'sks, porch\n',
      'b.txt': `${MINE}\n`,
    });
    expect((await write()).changed).toEqual([]);

    await write(named, { named });
    expect([read('a.txt'), read('b.txt')]).toEqual([`sks, porch, ${SUN}\n`, `${MINE} ${SUN}\n`]);
    expect((await write(named, { named })).changed).toEqual([]);

    server.script.answer = SEA;
    await engine.markReviewed(['b.png']);
    await write(named, { named, instruction: 'Mention the water.' });
    expect([read('a.txt'), read('b.txt')]).toEqual([`sks, porch, ${SEA}\n`, `${MINE} ${SUN} ${SEA}\n`]);
  });

  it('keeps its own sentence once a person has changed it in another program', async () => {
    const { engine, server, write, read, put } = await setUp(['a.png']);
    await write();
    put('a.txt', 'A red sun hangs in the evening sky.');
    await engine.refresh(['a.txt']);
    server.script.answer = SEA;
    await write(['a.png'], { named: ['a.png'], instruction: 'Mention the water.' });
    expect(read('a.txt')).toBe(`A red sun hangs in the evening sky. ${SEA}`);
  });

  it("leads with the folder's trigger word, once", async () => {
    const captions = Object.fromEntries(['b', 'c', 'd'].map((name) => [`${name}.txt`, `ohwx, ${MINE}\n`]));
    const { server, write, read } = await setUp(['a.png', 'b.png', 'c.png', 'd.png'], captions);
    await write(['a.png']);
    expect(read('a.txt')).toMatch(/^ohwx, [^,]*red sun hangs in the sky\.\n$/);
    server.script.answer = SEA;
    await write(['a.png'], { named: ['a.png'], instruction: 'Mention the water.' });
    expect(read('a.txt')).toMatch(/^ohwx, [^,.]*red disc is sinking into the sea\.\n$/);
  });

  it('keeps the comma after a trigger word where captions are lists of phrases', async () => {
    const { server, write, read } = await setUp(['a.png', 'b.png', 'c.png', 'd.png'], {
      'b.txt': 'Wordmark Logo, black letters, white background, smooth thin typography',
      'c.txt': 'Wordmark Logo, purple number, light blue ground, long speed lines',
      'd.txt': 'Wordmark Logo, orange rings, dark gradient, small chat bubbles',
    });
    server.script.answer = 'red round disc, pale sky';
    await write(['a.png']);
    expect(read('a.txt')).toBe('Wordmark Logo, red round disc, pale sky');
    server.script.answer = 'red sinking disc, calm water';
    await write(['a.png'], { named: ['a.png'], instruction: 'Mention the water.' });
    expect(read('a.txt')).toBe('Wordmark Logo, red sinking disc, calm water');
  });

  it("refuses where its sentence would merge with a person's, miss the first line, or caption two pictures", async () => {
    const named = ['field.png', 'lines.png', 'twin.jpg', 'twin.png'];
    const { engine, steps } = await setUp(named, {
      'field.xmp': xmp(
        `<dc:description><rdf:Alt><rdf:li xml:lang="x-default">${MINE}</rdf:li></rdf:Alt></dc:description>`,
      ),
      'lines.txt': `${MINE}\nWe sat there for the whole evening.\n`,
      'twin.txt': 'porch',
    });
    const all = await steps(named, { named });
    expect(all.map(({ refusal }) => refusal)).toEqual(
      ['run together', 'several lines', 'also the caption of', 'also the caption of'].map((part) =>
        expect.stringContaining(part),
      ),
    );
    expect((await engine.edit(batchOf(all))).changed).toEqual([]);
  });

  it('leaves alone what was captioned meanwhile, in a sidecar, a table or an unsaved tab', async () => {
    const fresh = ['a.png', 'b.png', 'c.png', 'set/d.png'];
    const row = (name: string) => `{"file_name":"${name}","text":"${MINE}"}\n`;
    const { engine, steps, read, put } = await setUp([...fresh, 'old.png', 'set/old.png'], {
      'old.txt': MINE,
      'set/metadata.jsonl': row('old.png'),
    });
    const batch = batchOf(await steps(fresh));
    put('a.txt', MINE);
    put('set/metadata.jsonl', row('old.png') + row('d.png'));
    const { changed, refused, buffers } = await engine.edit({ ...batch, unsaved: { 'b.txt': MINE } });

    expect(changed.map(({ file }) => file)).toEqual(['c.png']);
    expect(refused.map(({ file }) => file).sort()).toEqual(['a.png', 'b.png', 'set/d.png']);
    expect([buffers, read('a.txt'), read('set/metadata.jsonl')]).toEqual([
      [],
      MINE,
      row('old.png') + row('d.png'),
    ]);
  });

  it('stops at a dead server, and a later engine asks only for the rest', async () => {
    const pictures = [...'abcdefghij'].map((name) => `${name}.png`);
    const { engine, server, steps, open } = await setUp(pictures);
    server.script.answer = { status: 401 };
    await expect(steps()).rejects.toThrow('needs a key');
    expect(server.requests).toHaveLength(1);

    server.script.answer = SUN;
    await steps(pictures.slice(0, 3));
    await engine.close();
    const on = open();
    await on.settled();
    server.requests.length = 0;
    const all = await steps(pictures, { on });
    expect(all.map(({ file, edit }) => edit && file)).toEqual(pictures);
    expect(server.requests).toHaveLength(7);

    await steps(['a.png'], { on, length: 'long' });
    expect(server.requests).toHaveLength(8);
  });

  it('goes on past a picture that is broken, or that the server refuses', async () => {
    const { server, steps } = await setUp(['b.png', 'c.png'], { 'a.png': 'no picture' });
    server.script.answer = [{ status: 413 }, SUN];
    expect(await steps(['a.png', 'b.png', 'c.png'])).toMatchObject([
      { isUnreadable: true },
      { failure: expect.stringContaining('413') },
      { edit: { files: ['c.png'] } },
    ]);
  });

  it('keeps four requests in flight, and hangs up when it is cancelled', async () => {
    const { server, steps } = await setUp([...'abcdefgh'].map((name) => `${name}.png`));
    server.script.answer = [SUN, { text: 'A', hold: new Promise(() => {}) }];
    const cancel = new AbortController();
    const outcome = steps(undefined, { signal: cancel.signal }).catch((error) => error.name);
    await expect.poll(() => server.requests.length, { timeout: 30_000 }).toBe(5);
    cancel.abort();
    expect(await outcome).toBe('AbortError');
    await Promise.all(server.requests.map(({ closed }) => closed));
    expect(server.requests).toHaveLength(5);
  });

  it.each([
    [undefined, '3/900'],
    [20, '3/900, under a minute left'],
    [550, '3/900, about 9 minutes left'],
    [11_000, '3/900, about 3 hours left'],
  ])('tells of %s seconds to go', (secondsLeft, text) =>
    expect(describeProgress({ file: 'a.png', proposals: [], done: 3, secondsLeft }, 900)).toBe(text),
  );
});
