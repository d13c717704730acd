import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { newXmp } from '../../src/captions/xmp';
import { embed, hasExifTool, picture, raf } from '../fixtures/photos';
import { sandbox } from './run-cli';

const { root, json } = sandbox();
const jpeg = await picture();

test("a change inside an item's RAW twin is seen", async () => {
  mkdirSync(join(root, 'twins'));
  writeFileSync(join(root, 'twins/a.jpg'), jpeg);
  for (const keywords of [['heron'], ['egret', 'reeds']]) {
    const preview = await sharp(jpeg)
      .withXmp(newXmp({ keywords, sentences: [] }))
      .toBuffer();
    writeFileSync(join(root, 'twins/a.raf'), raf(preview));
    expect((await json(['captions', 'twins'])).rows).toMatchObject([{ file: 'a.jpg', keywords }]);
  }
});

test.skipIf(!hasExifTool)(
  'a description that does not decode is named each time, and stops no keyword',
  async () => {
    mkdirSync(join(root, 'old'));
    writeFileSync(join(root, 'old/a.jpg'), jpeg);
    embed(join(root, 'old'), { 'a.jpg': { charset: 'Latin2', 'IPTC:Caption-Abstract': 'Most w Łodzi.' } });
    const problem = {
      stderr: expect.stringContaining('a.jpg: The description inside it is not valid UTF-8'),
    };
    expect(await json(['captions', 'old'])).toMatchObject({ ...problem, rows: [{ sentences: [] }] });
    expect((await json(['edit', 'old', '--add', 'bridge', '--new-captions', 'xmp'])).status).toBe(0);
    expect(await json(['captions', 'old'])).toMatchObject(problem);
    expect(await json(['captions', 'old', '--encoding', 'windows-1250'])).toMatchObject({
      stderr: '',
      rows: [{ keywords: ['bridge'], sentences: ['Most w Łodzi.'] }],
    });
  },
);
