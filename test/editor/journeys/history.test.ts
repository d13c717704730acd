import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { expectAccessible } from '../rig/accessibility';
import { type Editor, startEditor } from '../rig/editor';
import { collectionFolder } from '../rig/folders';
import { workbenchPage } from '../rig/workbench-page';
import { panelOf } from './panel.page';

let editor: Editor;
let bench: ReturnType<typeof workbenchPage>;

const pathOf = (name: string) => join(editor.folder, name);
const onDisk = (name: string) => (existsSync(pathOf(name)) ? readFileSync(pathOf(name), 'utf8') : undefined);
const captions = () =>
  Object.fromEntries(
    readdirSync(editor.folder)
      .filter((name) => name.endsWith('.txt'))
      .map((name) => [name, onDisk(name)]),
  );
const nextUndo = () => editor.webview.locator('.undo-bar .undo').innerText();
const cells = () =>
  editor.webview
    .locator('.tick-grid [role=option]')
    .evaluateAll((all) => all.map((cell) => cell.dataset.file));
const notified = async () => (await editor.workbench.notifications()).join('\n');
const clearNotifications = () => editor.workbench.runCommand('Notifications: Clear All Notifications');

async function addInGallery(file: string, keyword: string) {
  await bench.show('Gallery');
  await bench.cell(file).click();
  await bench.press('k');
  await editor.page.keyboard.type(keyword);
  await bench.press('Enter');
  await expect.poll(nextUndo).toContain(keyword);
}

function addByCommandLine(keyword: string, env = {}) {
  const command = ['dist/cli.js', 'edit', editor.folder, '--where', 'waves', '--add', keyword];
  execFileSync(process.execPath, command, { env: { ...process.env, ...env }, stdio: 'ignore' });
}

async function reload() {
  // In a browser, unsaved text is backed up a second after its last change, and the editor gives no sign of it.
  await editor.page.waitForTimeout(2500);
  await editor.page.reload();
  await editor.page.locator('.statusbar-item[id^="captionwalk"]').first().waitFor();
}

beforeAll(async () => {
  editor = await startEditor(await collectionFolder());
  bench = workbenchPage(editor);
  await bench.open();
});
afterAll(() => editor.close());

test('the header names the last change, and undo and redo bring its picture on screen', async () => {
  expect(await nextUndo()).toBe('Nothing to undo');
  const before = onDisk('grass-1.txt');
  await addInGallery('grass-1.png', 'meadow');
  await editor.screenshot('history-header');
  await expectAccessible(editor);
  await bench.cell('grass-3.png').click();
  await bench.press('Control+z');
  await expect.poll(() => onDisk('grass-1.txt')).toBe(before);
  await expect.poll(bench.selected).toEqual(['grass-1.png']);

  await bench.press('Control+y');
  await expect.poll(() => onDisk('grass-1.txt')).toContain('meadow');
  await editor.workbench.runCommand('Captionwalk: Undo Last Caption Change');
  await expect.poll(nextUndo).toBe('Nothing to undo');
  await bench.grid.press('Control+Shift+z');
  await expect.poll(nextUndo).toContain('meadow');
});

test('a review mark and a dismissal are undone, and no caption with them', async () => {
  const before = captions();
  await bench.cell('grass-2.png').click();
  await bench.press('u');
  await expect.poll(bench.progress).toContain('1 unreviewed');
  await bench.press('Control+z');
  await expect.poll(bench.progress).not.toContain('unreviewed');

  await bench.cell('grass-9.png').dblclick();
  await editor.webview.locator('.slots button').first().focus();
  await bench.press('Shift+Digit1');
  await expect.poll(nextUndo).toContain('Dismiss');
  await bench.press('PageDown', 'Control+z');
  await expect.poll(nextUndo).toContain('meadow');
  await editor.webview.locator('.caption-view').getByText('grass-9.png').first().waitFor();
  expect(captions()).toEqual(before);
});

test('a screenful with nothing ticked comes back without its dismissals, also from another view', async () => {
  const before = captions();
  await clearNotifications();
  await bench.show('Keyword');
  await editor.webview.getByRole('button', { name: 'waves', exact: true }).click();
  await expect.poll(cells).not.toEqual([]);
  const screenful = await cells();
  const ticked = editor.webview.locator('.tick-grid [aria-selected=true]');
  while ((await ticked.count()) > 0) await ticked.first().click();
  await bench.button(/^Add to 0, Dismiss/).click();
  await expect.poll(nextUndo).toContain('waves');

  await bench.show('Gallery');
  await bench.grid.press('Control+z');
  await expect.poll(cells).toEqual(screenful);
  // Coming back by the tab asks the engine afresh.
  await bench.show('Gallery');
  await bench.show('Keyword');
  await expect.poll(async () => (await cells()).sort()).toEqual(screenful.toSorted());
  expect(captions()).toEqual(before);
});

test('after a screenful that changed nothing, Ctrl+Z goes back to it', async () => {
  const before = captions();
  await clearNotifications();
  await bench.button('May Not Deserve It').click();
  await bench.button(/^Remove from 0, Keep [1-9]/).waitFor();
  const screenful = await cells();
  await bench.button(/^Remove from 0/).click();
  await expect.poll(nextUndo).toBe('Undo: Pass over a screenful');
  await bench.press('Control+z');
  await expect.poll(cells).toEqual(screenful);
  await expect.poll(nextUndo).toContain('meadow');
  expect(captions()).toEqual(before);
});

test('Ctrl+Z after a typo in Next’s box undoes only the typing', async () => {
  const before = captions();
  await bench.show('Next');
  const box = editor.webview.getByRole('combobox', { name: 'Keywords for this group' });
  await box.click();
  const group = await cells();
  await editor.page.keyboard.type('outdoors,');
  await bench.button(/^Add to \d/).click();
  await expect.poll(nextUndo).toContain('outdoors');
  const named = captions();

  await box.click();
  await bench.press('x', 'Backspace', 'Control+z', 'Control+z', 'Control+z');
  await box.fill('');
  await bench.show('Gallery');
  expect(await nextUndo()).toContain('outdoors');
  expect(captions()).toEqual(named);

  await bench.grid.press('Control+z');
  await expect.poll(cells).toEqual(group);
  expect(captions()).toEqual(before);
});

test('an undo that meets a changed file offers the old text, and goes no further by itself', async () => {
  const before = onDisk('grass-2.txt');
  await addInGallery('grass-2.png', 'lawn');
  writeFileSync(pathOf('grass-2.txt'), 'rewritten elsewhere\n');
  await clearNotifications();
  await bench.grid.press('Control+z');
  await expect.poll(notified).toMatch(/Could not undo.*lawn/);
  await bench.grid.press('Control+z');
  await editor.screenshot('history-blocked');
  await editor.workbench.clickNotificationButton('Compare');
  await editor.page.locator('.monaco-diff-editor').getByText('stripes').first().waitFor();
  await editor.workbench.clickNotificationButton('Restore Old Text');
  await expect.poll(() => onDisk('grass-2.txt')).toBe(before);
  expect(onDisk('grass-1.txt')).toContain('meadow');
  await editor.workbench.runCommand('View: Close Editor');

  await addInGallery('grass-3.png', 'turf');
  writeFileSync(pathOf('grass-3.txt'), 'mine\n');
  await clearNotifications();
  await bench.grid.press('Control+z');
  await editor.workbench.clickNotificationButton('Skip This Change');
  await expect.poll(nextUndo).toContain('meadow');
  expect(onDisk('grass-3.txt')).toBe('mine\n');
});

test('a change from the command line is named and asked about first', async () => {
  addByCommandLine('batch');
  await expect.poll(nextUndo).toContain('batch');
  const dialog = editor.page.getByRole('dialog').filter({ hasText: 'outside the editor' });
  await bench.grid.press('Control+z');
  await dialog.waitFor();
  await editor.screenshot('history-question');
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  expect(onDisk('sea-1.txt')).toContain('batch');
  await bench.grid.press('Control+z');
  await dialog.getByRole('button', { name: 'Undo' }).click();
  await expect.poll(() => onDisk('sea-1.txt')).not.toContain('batch');
});

test('a change from an earlier day is asked about, with its date', async () => {
  addByCommandLine('old', {
    NODE_OPTIONS: '--import=data:text/javascript,Date.now=()=>Date.UTC(2020,4,15,12)',
  });
  await expect.poll(nextUndo).toContain('“old”');
  await bench.grid.press('Control+z');
  const dialog = editor.page.getByRole('dialog').filter({ hasText: 'May 2020' });
  await dialog.getByRole('button', { name: 'Undo' }).click();
  await expect.poll(() => onDisk('sea-1.txt')).not.toContain('old');
});

test('an edit and the review that it stands for are undone together', async () => {
  await bench.cell('grass-4.png').click();
  await bench.press('u');
  await expect.poll(bench.progress).toContain('1 unreviewed');
  await addInGallery('grass-4.png', 'field');
  await expect.poll(bench.progress).not.toContain('unreviewed');
  await bench.grid.press('Control+z');
  await expect.poll(bench.progress).toContain('1 unreviewed');
  expect(onDisk('grass-4.txt')).not.toContain('field');
});

test('a change that was put back by hand leaves the history, and takes no other with it', async () => {
  const before = captions();
  await addInGallery('grass-5.png', 'pasture');
  writeFileSync(pathOf('grass-5.txt'), before['grass-5.txt']);
  await clearNotifications();
  await bench.grid.press('Control+z');
  await expect.poll(notified).toContain('nothing left to undo');
  await expect.poll(nextUndo).toBe('Undo: Mark grass-4.png for review');
  expect(captions()).toEqual(before);
});

/** Renames the first keyword of a caption that has unsaved typing. */
async function renameWhileUnsaved(caption: string) {
  await editor.workbench.openFile(caption);
  await editor.text.focus();
  await editor.text.type(', mine');
  await bench.press('Escape', 'Home', 'F2');
  await editor.page.locator('.rename-box input:focus').fill('renamed');
  await bench.press('Enter');
  await editor.workbench.clickNotificationButton('Apply');
  await expect.poll(editor.text.text).toMatch(/^renamed.*mine/);
  await editor.text.focus();
}

test('after a reload, a rename is undone in a caption that was unsaved and has been saved since', async () => {
  const before = captions();
  await renameWhileUnsaved('sun-1.txt');
  await editor.text.save();
  await reload();
  await editor.workbench.runCommand('Captionwalk: Undo Last Caption Change');
  await expect.poll(captions).toEqual({ ...before, 'sun-1.txt': expect.stringMatching(/^red.*mine/) });
});

test('after a reload, a rename is undone in a caption that is still unsaved, behind another tab', async () => {
  const before = captions();
  await renameWhileUnsaved('sea-3.txt');
  await editor.workbench.openFile('grass-1.txt');
  await reload();
  await editor.workbench.runCommand('Captionwalk: Undo Last Caption Change');
  await expect.poll(captions).toEqual(before);
  await editor.workbench.openFile('sea-3.txt');
  await expect.poll(editor.text.text).toMatch(/^blue.*mine/);
  await editor.text.save();
});

test('the panel has the same history, and shows the item that it undoes', async () => {
  const panel = panelOf(editor);
  await editor.workbench.runCommand('View: Close All Editors');
  await editor.workbench.openFile('sea-2.png');
  await panel.open();
  await panel.keywordInput.fill('surf');
  await bench.press('Enter');
  await expect.poll(nextUndo).toContain('surf');
  await editor.screenshot('history-panel');
  await editor.workbench.openFile('sun-2.png');
  await expect.poll(panel.picture).toContain('sun-2');
  await panel.keywordInput.click();
  await bench.press('Control+z');
  await expect.poll(() => onDisk('sea-2.txt')).not.toContain('surf');
  await expect.poll(panel.picture).toContain('sea-2');
  await panel.button(/^Redo: .*surf/).click();
  await expect.poll(panel.keywords).toContain('surf');
});
