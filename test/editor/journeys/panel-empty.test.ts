import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { drawPicture } from '../../fixtures/pictures';
import { type Editor, startEditor } from '../rig/editor';
import { folderOf } from '../rig/folders';
import { panelOf } from './panel.page';

let editor: Editor;
let panel: ReturnType<typeof panelOf>;

beforeAll(async () => {
  const settings = { 'captionwalk.exclude': ['draft.png'] };
  editor = await startEditor(folderOf({ 'notes.log': 'No pictures yet.' }), { theme: 'light', settings });
  panel = panelOf(editor);
  await panel.open();
});
afterAll(() => editor.close());

test('with no pictures, the panel says which kinds to add', async () => {
  await expect.poll(panel.text).toMatch(/Nothing to caption was found.*pictures, sounds, clips/);
  await editor.screenshot('panel-no-pictures');
});

test('with no captions, the first one typed in the panel brings suggestions for the next picture', async () => {
  writeFileSync(join(editor.folder, 'first.png'), await drawPicture('sun', 1));
  writeFileSync(join(editor.folder, 'second.png'), await drawPicture('sun', 2));
  // For the next tests: Quick Open may miss a file that is only a moment old.
  writeFileSync(join(editor.folder, 'draft.png'), await drawPicture('sea', 1));
  writeFileSync(join(editor.folder, 'broken.png'), 'not a picture');
  await expect.poll(panel.text).toContain('No picture has a caption yet');
  expect(await panel.button('Learn From Folder').isVisible()).toBe(true);

  await editor.workbench.openFile('first.png');
  await panel.keywordInput.fill('sun, red sky');
  await editor.screenshot('panel-no-captions');
  await panel.keywordInput.press('Enter');
  await expect.poll(panel.keywords).toEqual(['sun', 'red sky']);
  await expect.poll(() => readFileSync(join(editor.folder, 'first.txt'), 'utf8').trim()).toBe('sun, red sky');

  await editor.workbench.openFile('second.png');
  await expect.poll(panel.suggestions).toEqual(expect.arrayContaining(['sun', 'red sky']));
});

test('an excluded picture is named, with the way to take it in', async () => {
  await editor.workbench.openFile('draft.png');
  await expect.poll(panel.text).toMatch(/draft\.png .* include and exclude settings/);
  expect(await panel.keywords()).toEqual([]);
});

test('a picture that cannot be read says so, and can still be captioned', async () => {
  await editor.workbench.openFile('broken.png');
  await editor.webview.getByRole('img', { name: /^broken\.png: / }).waitFor();
  await editor.screenshot('panel-broken-picture');
  await panel.keywordInput.fill('damaged');
  await panel.keywordInput.press('Enter');
  await expect.poll(panel.keywords).toEqual(['damaged']);
});

test('with no folder, the panel offers to open one', async () => {
  await editor.page.goto(new URL('/?ew=true', editor.page.url()).href);
  await panel.open();
  await expect.poll(panel.text).toContain('Open a folder of pictures');
  await panel.button('Open Folder').click();
  await expect.poll(editor.quickPick.title).toBe('Open Folder');
});
