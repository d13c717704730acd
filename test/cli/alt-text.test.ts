import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { mockCaptionServer } from '../fixtures/caption-server';
import { sandbox } from './run-cli';

const { root, run, json, makeFolder, textsIn } = sandbox();
const AUDIT = ['audit', 'site', '--kind', 'alt text', '--strict'];
const PAGES = {
  'index.html': '<img src="0.png" alt="">\n<img src="https://example.org/a.png" alt="TODO">',
  'post.md': '# Dawn\n\n![A sun](0.png)\n\n![](1.png)\n\n![](broken.png)\n',
};

beforeAll(async () => {
  await makeFolder('site', [null, null]);
  for (const [name, text] of Object.entries({ ...PAGES, 'broken.png': 'no picture' }))
    writeFileSync(join(root, 'site', name), text);
});

it('fails under --strict, and gives each page and line', async () => {
  const { rows, status, stderr } = await json(AUDIT);
  expect(rows.map(({ file, line, other }) => `${file}:${line} ${other}`)).toEqual([
    'post.md:5 1.png',
    'post.md:7 broken.png',
    'index.html:2 https://example.org/a.png',
  ]);
  expect([status, stderr]).toEqual([1, '']);
});

it('passes under --strict only if every page was checked', async () => {
  expect(await run([...AUDIT, '--exclude', '*.md', '--exclude', '*.html'])).toMatchObject({
    status: 0,
    stdout: '',
  });
  mkdirSync(join(root, 'deep'));
  writeFileSync(join(root, 'deep/page.md'), `${'>'.repeat(5000)} ![](https://example.org/a.png)`);
  expect(await run(AUDIT.with(1, 'deep'))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('page.md'),
  });
});

it('describes the pictures of a site that need it, past one that is broken, and changes no page', async () => {
  const server = await mockCaptionServer('A yellow sun in a red sky.');
  const { rows } = await json([
    'describe',
    'site',
    '--alt',
    '--top',
    '1',
    '--preset',
    'offline',
    '--server',
    server.url,
  ]);
  expect(rows).toMatchObject([
    { file: 'index.html', captions: [] },
    { file: 'post.md', image: '1.png', captions: ['A yellow sun in a red sky.'] },
    { file: 'post.md', image: 'broken.png', captions: [] },
  ]);
  expect(textsIn('site')).toEqual(PAGES);
});
