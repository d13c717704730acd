import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { drawPicture } from '../../fixtures/pictures';
import { expectAccessible } from '../rig/accessibility';
import { type Editor, startEditor } from '../rig/editor';
import { collectionFolder } from '../rig/folders';
import { LOAD_LIMIT_MS } from '../rig/window';
import { workbenchPage } from '../rig/workbench-page';

const MARKED_UP = '<img src=x> & <b>bold.png';
const ODD =
  '<b>sun</b>, 夕焼けの空と海, غروب الشمس, Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch';
let editor: Editor;
let bench: ReturnType<typeof workbenchPage>;

const exists = (path: string) => existsSync(join(editor.folder, path));
const onDisk = (path: string) => (exists(path) ? readFileSync(join(editor.folder, path), 'utf8') : undefined);
const terms = (name: string) =>
  editor.webview.getByRole('list', { name, exact: true }).locator('.term').allTextContents();

async function filter(query: string, count: number) {
  await bench.filter.fill('path:nowhere');
  await editor.webview.getByText('No picture matches the filter.').waitFor();
  await bench.filter.fill(query);
  await expect.poll(async () => (await bench.files()).length).toBe(count);
  await bench.filter.press('Enter');
}

beforeAll(async () => {
  const folder = await collectionFolder({
    [MARKED_UP]: await drawPicture('sun', 20),
    [MARKED_UP.replace('png', 'txt')]: `red, ${ODD}`,
    'keep/notes.md': '',
  });
  editor = await startEditor(folder, { settings: { 'files.simpleDialog.enable': true } });
  bench = workbenchPage(editor);
  await bench.open();
});
afterAll(() => editor.close());
beforeEach(async () => {
  await editor.workbench.runCommand('Notifications: Clear All Notifications');
  await bench.show('Gallery');
  await bench.grid.press('Escape');
});

test('a filter with a mistake says where, and a selection is changed as one batch and undone', async () => {
  await filter('green', 8);
  await bench.filter.fill('(green');
  await editor.webview.getByRole('alert').waitFor();
  expect(await bench.files()).toHaveLength(8);
  await bench.filter.fill('green');
  await editor.webview.getByRole('alert').waitFor({ state: 'hidden' });

  await bench.cell('grass-2.png').click();
  await bench.cell('grass-4.png').click({ modifiers: ['Shift'] });
  await bench.cell('grass-3.png').click({ modifiers: ['Control'] });
  await expect.poll(bench.selected).toEqual(['grass-2.png', 'grass-4.png']);
  const before = ['grass-2.txt', 'grass-3.txt', 'grass-4.txt'].map(onDisk);
  await bench.press('k');
  await editor.page.keyboard.type('meadow,');
  await expect.poll(() => terms('Shared keywords')).toContain('meadow');
  await expect.poll(() => onDisk('grass-2.txt')).toBe('green, stripes, tall grass, meadow\n');
  expect(onDisk('grass-3.txt')).toBe(before[1]);

  await bench.press('Escape', 'Control+a');
  await expect.poll(() => terms('Partial keywords')).toContain('meadow');
  await bench.button('Add meadow to all').first().click();
  await expect.poll(() => terms('Shared keywords')).toContain('meadow');
  await expect.poll(() => onDisk('grass-3.txt')).toContain('meadow');
  await bench.grid.press('Control+z');
  await bench.press('Control+z');
  await expect.poll(() => ['grass-2.txt', 'grass-3.txt', 'grass-4.txt'].map(onDisk)).toEqual(before);
});

test('uncaptioned pictures stay selected while they get keywords, and can be marked for review', async () => {
  await filter('uncaptioned path:sea*', 3);
  await editor.webview.getByRole('option', { name: 'sea-9.png, uncaptioned' }).waitFor();
  await bench.press('Control+a');
  await expect.poll(async () => (await terms('Suggestions')).slice(0, 3)).toContain('blue');
  await bench.button('Add blue to all').click();
  await expect.poll(bench.progress).toContain('28 of 34 captioned');
  await bench.button('Add waves to all').click();
  await expect.poll(() => onDisk('sea-9.txt')).toMatch(/^blue, waves\s*$/);

  await bench.grid.press('u');
  await editor.webview.getByRole('option', { name: 'sea-9.png, unreviewed' }).waitFor();
  await expect.poll(bench.progress).toContain('3 unreviewed');
  await bench.cell('sea-9.png').click();
  await bench.press('r');
  await expect.poll(bench.progress).toContain('2 unreviewed');
});

test('one key moves pictures with their captions to the trash or to a folder, and Ctrl+Z brings them back', async () => {
  const moved = ['sun-1.png', 'sun-1.txt', 'sun-2.png', 'sun-2.txt'];
  await filter('circle', 8);
  await bench.press('Home', 'Shift+ArrowRight', 'Delete');
  await expect.poll(() => moved.filter(exists)).toEqual([]);
  await expect.poll(bench.selected).toEqual(['sun-3.png']);
  await expect.poll(editor.workbench.notifications).toContain('Moved 2 pictures to the trash.');
  await bench.press('Control+z');
  await expect.poll(() => moved.filter(exists)).toEqual(moved);

  await bench.cell('sun-1.png').click();
  await bench.press('m');
  await expect.poll(editor.quickPick.rows).toContain('keep');
  await editor.quickPick.choose('keep');
  await expect.poll(editor.quickPick.rows).toEqual(['..']);
  await editor.page.getByRole('button', { name: 'Move Here' }).click();
  await bench.cell('keep/sun-1.png').waitFor();
  await expect.poll(() => ['sun-1.txt', 'keep/sun-1.txt'].map(exists)).toEqual([false, true]);
  await bench.grid.press('Control+z');
  await expect.poll(() => moved.filter(exists)).toEqual(moved);
});

test('the most alike come first, and markup shows as text in every theme and width', async () => {
  await bench.filter.fill('');
  await bench.cell('grass-1.png').click();
  await bench.press('l');
  await expect.poll(async () => (await bench.files()).slice(0, 5).join()).toMatch(/^(grass-\d+\.png,?){5}$/);
  await editor.webview.getByRole('combobox', { name: 'Sort by' }).selectOption('Name');
  await bench.cell(MARKED_UP).click();
  await bench.cell('grass-1.png').click({ modifiers: ['Control'] });
  await expect.poll(() => terms('Partial keywords')).toEqual(expect.arrayContaining(ODD.split(', ')));
  expect(await bench.cell(MARKED_UP).innerText()).toBe(MARKED_UP);

  for (const theme of ['light', 'high contrast', 'dark'] as const) {
    await bench.setTheme(theme);
    await bench.cell(MARKED_UP).locator('img').waitFor();
    await expectAccessible(editor);
    await editor.screenshot(`gallery-${theme}`);
  }
  await bench.resize(640);
  await expectAccessible(editor);
  await editor.screenshot('gallery-narrow');
  await bench.resize(1280);
});

test('keys go between the views, and the tab comes back as it was after a reload', async () => {
  await filter('green', 8);
  await bench.press('End', 'Enter');
  await expect.poll(bench.shown).toBe('Caption');
  await bench.press('Control+Shift+Digit1');
  await expect.poll(bench.selected).toEqual(['grass-8.png']);
  await Promise.all([
    editor.page.waitForEvent('load', { timeout: LOAD_LIMIT_MS }),
    editor.workbench.runCommand('Developer: Reload Window'),
  ]);
  await bench.cell('grass-8.png').waitFor({ timeout: LOAD_LIMIT_MS });
  expect(await bench.filter.inputValue()).toBe('green');
});
