import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { drawPicture } from '../../fixtures/pictures';
import { type Editor, startEditor } from '../rig/editor';
import { collectionFolder } from '../rig/folders';
import { panelOf } from './panel.page';

const ROWS = '{"file_name": "a.png", "tags": "red, circle"}\n{"file_name": "b.png", "tags": "blue, sea"}\n';
let editor: Editor;

const onDisk = (path: string) =>
  existsSync(join(editor.folder, path)) ? readFileSync(join(editor.folder, path), 'utf8') : undefined;
const inputMessage = () => editor.page.locator('.quick-input-message').textContent();
const preview = () => editor.page.locator('.monaco-diff-editor .modified .view-lines').first().innerText();
const previewSays = (text: string) =>
  expect.poll(async () => (await preview()).replace(/\s+/g, ' ')).toContain(text);

beforeAll(async () => {
  const folder = await collectionFolder({
    'set/a.png': await drawPicture('sun', 20),
    'set/b.png': await drawPicture('sea', 20),
    'set/metadata.jsonl': ROWS,
    'sea-9.txt': '',
  });
  editor = await startEditor(folder);
});
afterAll(() => editor.close());
beforeEach(() => editor.workbench.runCommand('Notifications: Clear All Notifications'));

test('metadata.jsonl starts the collection, and completes for the row without forcing a word', async () => {
  await editor.workbench.openFile('set/metadata.jsonl');
  await editor.page.getByText('26/35 captioned').waitFor();
  for (const key of ['ArrowDown', 'End', 'ArrowLeft', 'ArrowLeft']) await editor.text.press(key);
  await editor.text.type(', wa');
  await expect.poll(async () => (await editor.text.suggestions()).slice(0, 2)).toEqual(['wa', 'waves']);
  await expect.poll(editor.text.ghostText).toBe('');
  await editor.screenshot('completion-jsonl');
  await editor.text.press('ArrowDown');
  await editor.text.press('Tab');
  await editor.text.save();
  expect(onDisk('set/metadata.jsonl')).toBe(ROWS.replace('sea"', 'sea, waves"'));
  expect(await editor.workbench.statusBar()).toContain('JSON Lines');
});

test('the panel follows the cursor from row to row', async () => {
  const panel = panelOf(editor);
  await panel.open();
  await expect.poll(panel.picture).toBe('b.png');
  await editor.text.focus();
  for (const key of ['ArrowLeft', 'ArrowLeft']) await editor.text.press(key);
  await expect.poll(panel.picture).toBe('a.png');
  await editor.page.getByRole('tab', { name: /^Explorer/ }).click();
});

test('an empty caption offers its first keyword when it is opened', async () => {
  await editor.workbench.openFile('sea-9.txt');
  await expect.poll(editor.text.ghostText).toMatch(/^(blue|waves|sea)$/);
});

test('a rename over a query is previewed, written on Apply, and undone', async () => {
  await editor.workbench.runCommand('Captionwalk: Edit Captions…');
  await expect.poll(editor.quickPick.title).toContain('Edit which');
  await editor.quickPick.type('(green');
  await expect.poll(inputMessage).toMatch(/\)|bracket|parenthes/);
  await editor.quickPick.type(')');
  await expect.poll(inputMessage).toContain('8 pictures');
  await editor.quickPick.accept();
  await editor.quickPick.choose('Rename or Merge Keywords…');
  await editor.quickPick.tick('stripes');
  await editor.quickPick.accept();
  await expect.poll(editor.quickPick.title).toBe('The new name');
  await editor.quickPick.type('blades');
  await editor.quickPick.accept();

  await previewSays('8 captions to change');
  await editor.screenshot('batch-preview');
  expect(onDisk('grass-2.txt')).toBe('green, stripes, tall grass\n');
  await editor.workbench.clickNotificationButton('Apply');
  await expect.poll(() => onDisk('grass-2.txt')).toBe('green, blades, tall grass\n');
  await editor.workbench.clickNotificationButton('Undo');
  await expect.poll(() => onDisk('grass-2.txt')).toBe('green, stripes, tall grass\n');
});

test('a keyword has a hover and references, and F2 renames it in sidecars, tables and unsaved text', async () => {
  await editor.workbench.openFile('sun-1.txt');
  await editor.text.focus();
  await editor.text.type(', mine');
  await editor.text.press('Escape');
  await editor.text.press('Home');
  await editor.workbench.runCommand('Show or Focus Hover');
  const hover = editor.page.locator('.monaco-hover', { hasText: 'on 9 pictures' });
  await expect.poll(() => hover.locator('img').count()).toBe(3);
  await editor.screenshot('keyword-hover');
  await editor.text.press('Escape');
  await editor.workbench.runCommand('References: Find All References');
  await editor.page.getByText('9 results in 9 files').waitFor();

  await editor.workbench.openFile('sun-1.txt');
  await editor.text.press('F2');
  await editor.page.locator('.rename-box input:focus').fill('crimson');
  await editor.text.press('Enter');
  await previewSays('9 captions to change');
  await editor.page
    .locator('.editor-actions')
    .getByRole('button', { name: /^Apply/ })
    .click();
  await expect.poll(() => onDisk('sun-2.txt')).toBe('crimson, circle, sun\n');
  await expect.poll(() => onDisk('set/metadata.jsonl')).toContain('"crimson, circle"');
  await expect.poll(editor.text.text).toContain('crimson, circle, sun, mine');
  expect(onDisk('sun-1.txt')).toBe('red, circle, sun\n');
  await editor.text.save();
});

test('Caption Folder writes suggestions, which stay unreviewed until someone has looked', async () => {
  await editor.workbench.runCommand('Captionwalk: Caption Folder…');
  await expect.poll(editor.quickPick.title).toContain('no caption');
  await expect.poll(editor.quickPick.rows).toEqual(['Keywords', 'Sentences']);
  await editor.quickPick.accept();
  await editor.page.getByText('The least confidence that a keyword needs').first().waitFor();
  await editor.quickPick.accept();
  await previewSays('9 captions to change');
  await editor.workbench.clickNotificationButton('Apply');
  await expect.poll(() => onDisk('grass-10.txt')).toContain('green');

  // Go to File may not know the new sidecars yet.
  await editor.workbench.openFile('grass-10.png');
  await editor.page.getByRole('tab', { name: /^Captionwalk/ }).click();
  const badge = editor.webview.getByText('Unreviewed', { exact: true });
  await badge.waitFor();
  await editor.screenshot('panel-unreviewed');
  await editor.webview.getByRole('button', { name: 'Mark as Reviewed' }).click();
  await badge.waitFor({ state: 'hidden' });

  await editor.workbench.openFile('sea-9.txt');
  await badge.waitFor();
  await editor.text.save();
  await badge.waitFor({ state: 'hidden' });
});
