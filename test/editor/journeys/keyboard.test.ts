import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { drawPicture } from '../../fixtures/pictures';
import { type Editor, startEditor } from '../rig/editor';
import { collectionFolder } from '../rig/folders';
import { workbenchPage } from '../rig/workbench-page';

let editor: Editor;
let bench: ReturnType<typeof workbenchPage>;
const onDisk = (path: string) =>
  existsSync(join(editor.folder, path)) ? readFileSync(join(editor.folder, path), 'utf8') : undefined;
const heading = (name: string) => editor.webview.getByRole('heading', { name, exact: true }).waitFor();
const dialogButton = (name: string) =>
  editor.page.getByRole('dialog').getByRole('button', { name, exact: true });

beforeAll(async () => {
  const folder = await collectionFolder({
    'copy.jpg': await sharp(await drawPicture('sun', 4))
      .resize(240)
      .jpeg()
      .toBuffer(),
    'copy.txt': 'sun, dawn\nTaken from the hill behind the house.\n',
  });
  editor = await startEditor(folder, { settings: { 'files.simpleDialog.enable': true } });
  bench = workbenchPage(editor);
});
afterAll(() => editor.close());

test('the first Find Similar gives the keyboard to the results', async () => {
  await editor.explorer.rightClick('grass-1.png', 'Find Similar');
  await bench.settled();
  await editor.webview.locator('[aria-busy=false] [role=option]').first().waitFor();
  await expect.poll(bench.focused).toBe('Results');
  await bench.press('y', 'n');
  await editor.webview.getByText('1 right, 1 wrong').waitFor();
});

test('stepping back to the first round keeps the search in the history', async () => {
  await bench.press('Enter');
  await heading('Round 2');
  await bench.press('Backspace');
  await heading('Round 1');
  await bench.button('Show Search History').click();
  await editor.webview.getByText('1 round · 1 right, 1 wrong').waitFor();
});

test('all seven views show their names beside the side bar', async () => {
  for (const name of ['Gallery', 'Caption', 'Keyword', 'Next', 'Audit', 'Vocabulary', 'Search'])
    expect(await editor.webview.getByRole('tab', { name, exact: true }).innerText()).toBe(name);
  expect(
    await editor.webview.locator('.workbench > header').evaluate((it) => it.scrollWidth - it.clientWidth),
  ).toBe(0);
});

test('after a dialog the keyboard is back where it was', async () => {
  await bench.button('Clear Search History').click();
  await dialogButton('Cancel').click();
  await expect.poll(bench.focused).toBe('Clear Search History');
});

test('after a file dialog the keyboard is back where it was', async () => {
  await bench.button('Back to Search').click();
  await bench.button('Add an Example From a File…').click();
  await expect.poll(editor.quickPick.rows).toContain('..');
  await editor.quickPick.cancel();
  await expect.poll(bench.focused).toBe('Add an Example From a File…');
});

test('the kept copy gains what only the trashed one says, and undo takes both back', async () => {
  const before = onDisk('sun-4.txt');
  await bench.show('Audit');
  await bench.button(/^Near-duplicates \d+$/).click();
  await editor.webview.getByRole('option').filter({ hasText: 'sun-4.png and 1 more' }).click();
  await editor.webview.getByText(/sun-4\.png will gain .*“dawn”, “Taken from the hill/).waitFor();
  await editor.screenshot('audit-copies-gain');
  await bench.press('Enter');
  await expect.poll(() => onDisk('copy.txt')).toBeUndefined();
  expect(onDisk('sun-4.txt')).toContain('red, circle, sun, dawn');
  expect(onDisk('sun-4.txt')).toContain('Taken from the hill behind the house.');
  await expect.poll(editor.workbench.notifications).toContain('Moved 1 picture to the trash.');
  await bench.press('ControlOrMeta+z');
  await expect.poll(() => onDisk('copy.txt')).toContain('dawn');
  await expect.poll(() => onDisk('sun-4.txt')).toBe(before);
});

test('a preview takes its notification with it, and gives the keyboard back', async () => {
  const question = 'Rename “stripes” to “blades”: change 8 captions?';
  async function rename() {
    await editor.webview.getByRole('option', { name: /^stripes/ }).click();
    await bench.press('F2');
    await editor.webview.getByRole('textbox', { name: 'New name for stripes' }).fill('blades');
    await bench.press('Enter');
    await expect.poll(editor.workbench.notifications).toContain(question);
  }
  await bench.show('Vocabulary');
  await rename();
  await editor.screenshot('preview-notification');
  await editor.workbench.rightClickTab('Caption Preview', 'Close');
  await expect.poll(editor.workbench.notifications).not.toContain(question);
  await expect.poll(bench.focused).toBe('Terms');
  await rename();
  await editor.workbench.clickNotificationButton('Cancel');
  await expect.poll(editor.workbench.tabs).not.toContain('Caption Preview');
  await expect.poll(editor.workbench.notifications).not.toContain(question);
  await rename();
  await editor.workbench.clickNotificationButton('Apply');
  await expect.poll(() => onDisk('grass-2.txt')).toContain('blades');
  await expect.poll(editor.workbench.notifications).not.toContain(question);
});

test('the walkthrough stays open when its button opens a caption', async () => {
  await editor.workbench.runCommand('View: Close All Editors');
  await editor.workbench.runCommand('Welcome: Open Walkthrough...');
  await editor.quickPick.choose('Get Started with Captionwalk');
  const step = editor.page.locator('.getting-started-step', { hasText: 'Take a completion' });
  await step.locator('.step-title').click();
  await step.getByRole('button', { name: 'Open a Caption', exact: true }).click();
  await expect
    .poll(editor.workbench.tabs)
    .toEqual([expect.stringMatching(/Welcome|Walkthrough/), expect.stringMatching(/\.txt$/)]);
  await editor.screenshot('walkthrough-kept');
});
