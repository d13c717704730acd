import { renameSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { drawPicture } from '../fixtures/pictures';
import { animals, REAL, shard, vectorOf, writeFiles } from '../fixtures/shards';
import { sandbox } from './run-cli';

const { root, run, json } = sandbox();

function layOut(name, moreFiles = {}, moreVectors = {}) {
  const { files, vectors } = animals();
  writeFiles(join(root, name), { ...files, ...moreFiles });
  writeFiles(join(root, `${name}-vectors`), shard('0', { ...vectors, ...moreVectors }));
  return [name, '--vectors', `${name}-vectors`];
}

const featuresOf = async (...args) => (await json(['index', ...args])).rows[0].features;

describe('--vectors', { timeout: 120_000 }, () => {
  it("takes clip-retrieval's output, and fetches no model", async () => {
    writeFiles(join(root, 'real'), { 'a.png': 'a', 'b, c.png': 'b', 'trips/é.png': 'c', 'd.png': 'd' });
    expect(await json(['index', 'real', '--vectors', join(REAL, 'clip-retrieval')])).toMatchObject({
      status: 0,
      stderr: '',
      rows: [{ items: 4, features: 'imported', problems: [] }],
    });
  });

  it('is remembered by index, for the folder and those in it, until index forgets it', async () => {
    await run(['index', ...layOut('kept', { 'below/new.png': 'new' })]);
    const { rows, stderr } = await json(['suggest', 'kept', '--top', '1']);
    expect(rows.map(({ file }) => file)).toEqual(['18.png', '19.png', '20.png', 'below/new.png']);
    expect(rows.slice(0, 3).map(({ keywords }) => keywords[0].term)).toEqual(['cat', 'dog', 'owl']);
    expect(stderr).toMatch(/^warning: below\/new.png: It has no imported vector.*\n$/);
    expect(await featuresOf('kept/below', '--preset', 'offline')).toBe('imported');
    expect(await featuresOf('kept/below', '--preset', 'paper')).toBe('paper');

    renameSync(join(root, 'kept-vectors'), join(root, 'moved'));
    expect(await run(['suggest', 'kept'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('--no-vectors'),
    });
    await run(['index', 'kept', '--no-vectors', '--preset', 'offline']);
    expect(await featuresOf('kept/below', '--preset', 'offline')).toBe('offline');
  });

  it('fails in one line if no item gets a vector, and is then not remembered', async () => {
    writeFiles(join(root, 'other'), { 'x.png': 'x' });
    const { status, stderr } = await run(['index', 'other', '--vectors', join(REAL, 'clip-retrieval')]);
    expect(status).toBe(1);
    expect(stderr).toMatch(/^error: No item got a vector.*4 rows name no item.*\n$/);
    expect(await featuresOf('other', '--preset', 'offline')).toBe('offline');
  });

  it('is refused with the paper preset', async () => {
    const { status, stderr } = await run(['index', ...layOut('paper'), '--preset', 'paper']);
    expect([status, stderr]).toEqual([1, expect.stringContaining('cannot take imported vectors')]);
  });

  it('searches by an item, and says why it cannot by a picture from outside', async () => {
    const args = ['search', ...layOut('search'), '--top', '3', '--like'];
    const { rows } = await json([...args, '18.png']);
    expect(rows.map(({ file }) => Number.parseInt(file, 10) % 3)).toEqual([0, 0, 0]);
    writeFiles(root, { 'outside.png': await drawPicture('sun', 1) });
    const { status, stderr } = await run([...args, join(root, 'outside.png')]);
    expect([status, stderr]).toEqual([1, expect.stringContaining('outside.png has no imported vector')]);
  });

  it('leaves the audit to find copies by their bytes and pixels, and not by their vectors', async () => {
    const [sun, sea] = await Promise.all([drawPicture('sun', 1), drawPicture('sea', 1)]);
    const small = await sharp(sun).resize(160).png().toBuffer();
    const files = { 'a.png': sun, 'copy.png': sun, 'small.png': small, 'sea.png': sea };
    const vectors = Object.fromEntries(Object.keys(files).map((name) => [name, vectorOf('cat', 30)]));
    const { rows } = await json(['audit', ...layOut('audit', files, vectors), '--kind', 'duplicate']);
    expect(rows.map(({ file, other, score }) => [file, other, score === 1]).sort()).toEqual([
      ['copy.png', 'a.png', true],
      ['small.png', 'a.png', false],
      ['small.png', 'copy.png', false],
    ]);
  });
});
