import { afterAll, beforeAll, expect, test } from 'vitest';
import { drawPicture } from '../../fixtures/pictures';
import { type Editor, startEditor } from '../rig/editor';
import { folderOf } from '../rig/folders';

/** Several times what an engine takes to show itself: the last test sees one start. */
const QUIET_MS = 4000;

let editor: Editor;
const ourProcesses = () =>
  editor.processes().filter((command) => command.includes('captionwalk.captionwalk'));
const ourStatusItem = () => editor.page.locator('.statusbar-item[id^="captionwalk."]');

beforeAll(async () => {
  const logo = await drawPicture('sun', 1);
  const folder = folderOf({
    'package.json': '{ "name": "site" }',
    '.gitignore': 'node_modules\ndata\n',
    'public/logo.png': logo,
    'public/robots.png': logo,
    'public/robots.txt': 'User-agent: *\nDisallow:\n',
    'public/metadata.csv': 'page,title\nindex.html,Home\n',
    'requirements.txt': 'flask\n',
    'test/fixtures/broken.png': 'not a picture',
    'node_modules/icons/star.png': logo,
    'node_modules/icons/star.txt': 'star, icon',
    'data/sample.png': await drawPicture('sea', 1),
    'data/sample.txt': 'blue, sea',
  });
  editor = await startEditor(folder);
});
afterAll(() => editor.close());

test('a web project starts nothing, even with its text files and logo open', async () => {
  for (const path of ['requirements.txt', 'public/metadata.csv', 'public/robots.txt', 'public/logo.png']) {
    await editor.workbench.openFile(path);
  }
  await editor.page.waitForTimeout(QUIET_MS);
  expect(ourProcesses()).toEqual([]);
  expect(await ourStatusItem().count()).toBe(0);
  expect(await editor.workbench.notifications()).toEqual([]);
  expect(await editor.workbench.problems()).toEqual([]);
});

test('opening a caption in a git-ignored data set starts the index, without node_modules', async () => {
  await editor.explorer.select('data');
  await editor.explorer.select('sample.txt');
  await expect.poll(editor.workbench.statusBar).toContainEqual(expect.stringContaining('1/4 captioned'));
  expect(await ourStatusItem().count()).toBe(1);
  expect(ourProcesses()).not.toEqual([]);
});
