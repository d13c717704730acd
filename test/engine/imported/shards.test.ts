import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { dimensionsAt, namedShards } from '../../../src/engine/imported/shards';
import { npy, REAL, REAL_NAMES, shard } from '../../fixtures/shards';
import { workspace } from '../../fixtures/workspace';

async function survey(path) {
  const [names, problems] = [{}, {}];
  const shards = namedShards({ path, dimensions: await dimensionsAt(path) }, (at, message) => {
    problems[basename(at)] = message;
  });
  for await (const each of shards) names[basename(each.shard.path)] = each.names;
  return { names, problems };
}
const surveyOf = (files) => survey(workspace(files).folder);
const rows = (count, length = 2) => npy(Array(count).fill(Array(length).fill(1)));

describe('a folder of vectors', () => {
  it.each(['', 'img_emb'])(
    "as clip-retrieval writes it gives the pictures' shards, from /%s",
    async (below) => {
      expect(await survey(join(REAL, 'clip-retrieval', below))).toEqual({
        names: { 'img_emb_02.npy': REAL_NAMES.slice(0, 3), 'img_emb_10.npy': REAL_NAMES.slice(3) },
        problems: {},
      });
    },
  );

  it('as the first clip-retrieval wrote it does too', async () => {
    const files = { 'img_emb.npy': rows(1), 'text_emb.npy': rows(1), image_list: 'a', description_list: 'b' };
    expect(await surveyOf(files)).toEqual({ names: { 'img_emb.npy': ['a'] }, problems: {} });
  });

  it('deals one list to its shards in numeric order', async () => {
    const files = { 'e10.npy': rows(1), 'e2.npy': rows(2), 'files.txt': 'a\nb\nc', 'class_names.txt': 'cat' };
    expect((await surveyOf(files)).names).toEqual({ 'e2.npy': ['a', 'b'], 'e10.npy': ['c'] });
  });

  it('pairs shards and lists by name or by number, and names a shard that has none', async () => {
    const files = {
      ...shard('train', { a: [1, 2] }),
      'e_1.npy': rows(1),
      'n_001.csv': 'b',
      'e_2.npy': rows(1),
    };
    expect(await surveyOf(files)).toEqual({
      names: { 'train.npy': ['a'], 'e_1.npy': ['b'] },
      problems: { 'e_2.npy': expect.stringContaining('no list of files') },
    });
  });

  it('names each bad shard with its cause, and gives the rest', async () => {
    const files = {
      ...{ 'a.npy': rows(1, 3), 'a.txt': 'a', 'b.npy': rows(1).subarray(0, 130), 'b.txt': 'b' },
      ...{ 'c.npy': rows(2), 'c.txt': 'c', 'd.npy': 'hello', 'd.txt': 'd', 'e.npy': rows(1), 'e.txt': 'e' },
    };
    expect(await surveyOf(files)).toEqual({
      names: { 'e.npy': ['e'] },
      problems: {
        'a.npy': 'Its vectors have 3 dimensions, and those in use 2.',
        'b.npy': expect.stringContaining('truncated: 6 bytes'),
        'c.txt': expect.stringContaining('c.npy has 2 rows'),
        'd.npy': expect.stringContaining('not a NumPy'),
      },
    });
  });

  it.each([0, 130])('keeps its place in one list past a shard cut to %i bytes', async (length) => {
    const files = { '0.npy': rows(1), '1.npy': rows(2).subarray(0, length), '2.npy': rows(1) };
    const { names } = await surveyOf({ ...files, 'files.txt': 'a\nb\nc\nd' });
    expect(names).toEqual({ '0.npy': ['a'], '2.npy': ['d'] });
  });

  it('uses no row of one list if a shard is missing, since any could be shifted', async () => {
    expect(await surveyOf({ '0.npy': rows(1), '2.npy': rows(1), 'files.txt': 'a\nb\nc' })).toEqual({
      names: {},
      problems: { 'files.txt': expect.stringContaining('3 files, but the 2 shards have 2 rows') },
    });
  });

  it('with no shard to use is refused with the cause', async () => {
    await expect(surveyOf({ 'files.txt': 'a' })).rejects.toThrow(/no \.npy files/);
    await expect(surveyOf({ 'a.npy': Buffer.from([0x80, 4]) })).rejects.toThrow(/a\.npy: It holds pickled/);
  });
});
