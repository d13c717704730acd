import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { drawPicture } from '../fixtures/pictures';
import { sandbox } from './run-cli';

const { root, run, json, makeFolder } = sandbox();
const OFFLINE = ['--preset', 'offline'];
const SUN = 'A red sun hangs in the sky.';

beforeAll(async () => {
  await makeFolder('told', [SUN, 'sun, red', null]);
  writeFileSync(join(root, 'told/sea.png'), await drawPicture('sea', 1));
  writeFileSync(join(root, 'told/sea.txt'), 'Blue waves roll to the shore.');
  writeFileSync(
    join(root, 'told/post.md'),
    '# Evening\n\nThe long evening ended with a walk along the harbour.\n\n![](./2.png)\n',
  );
  await makeFolder('tagged', ['sun, red', null]);
});

describe('describe', () => {
  it('covers every picture that has no sentence', async () => {
    const { rows, stderr } = await json(['describe', 'told', '--top', '1', ...OFFLINE]);
    expect(stderr).toBe('');
    expect(rows).toEqual(
      ['1.png', '2.png'].map((file) => ({ file, captions: [SUN], confidence: [expect.any(Number)] })),
    );
  });

  it('says why there is no sentence, and gives people keywords', async () => {
    const { stdout, stderr, status } = await run(['describe', 'tagged', '1.png', ...OFFLINE]);
    expect(status).toBe(0);
    expect(stderr).toMatch(/^1\.png: No similar picture has a sentence/);
    expect(stdout).toMatch(/1\.png +\(keywords\) .*sun/);
  });

  it("gives a document's pictures captions from its text, and alt text from their look-alikes", async () => {
    const row = async (...args) => (await json(['describe', 'told', 'post.md', ...args, ...OFFLINE])).rows;
    const figure = { file: 'post.md', image: './2.png' };
    expect(await row('--article-model', 'overlap', '--top', '1')).toMatchObject([
      { ...figure, captions: [expect.stringContaining('harbour')] },
    ]);
    expect(await row('--alt')).toMatchObject([{ ...figure, captions: [SUN] }]);
  });

  it('suggests nothing for a decorative picture', async () => {
    writeFileSync(join(root, 'told/page.html'), '<img src="2.png" alt=""><img src="2.png">');
    const { rows } = await json(['describe', 'told', 'page.html', '--alt', ...OFFLINE]);
    expect(rows.map(({ captions }) => captions)).toEqual([[], [SUN]]);
  });

  it('refuses --alt without a document, and a document that is not there', async () => {
    expect(await run(['describe', 'told', '1.png', '--alt', ...OFFLINE])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('--alt needs a Markdown'),
    });
    expect(await run(['describe', 'told', 'gone.md', ...OFFLINE])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('gone.md'),
    });
  });
});
