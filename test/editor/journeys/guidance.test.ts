import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { drawPicture, FAMILIES } from '../../fixtures/pictures';
import { expectAccessible } from '../rig/accessibility';
import { type Editor, startEditor } from '../rig/editor';
import { folderOf } from '../rig/folders';
import { workbenchPage } from '../rig/workbench-page';

const KEYWORD = '<b>夕焼け</b>';

let editor: Editor;
let tab: ReturnType<typeof workbenchPage>;

const cells = (selector = '[role=option]') =>
  editor.webview.locator(`.tick-grid ${selector}`).evaluateAll((all) => all.map((cell) => cell.dataset.file));
const ticked = () => cells('[aria-selected=true]');
const sidecarOf = (file: string) => join(editor.folder, file.replace('.png', '.txt'));
const captionOf = (file: string) =>
  existsSync(sidecarOf(file)) ? readFileSync(sidecarOf(file), 'utf8') : '';
const holders = () =>
  readdirSync(editor.folder)
    .filter((file) => file.endsWith('.png') && captionOf(file).includes(KEYWORD))
    .sort();

beforeAll(async () => {
  const files = {};
  for (const { name } of FAMILIES) {
    for (let variant = 1; variant <= 20; variant++)
      files[`${name}-${variant}.png`] = await drawPicture(name, variant);
  }
  editor = await startEditor(folderOf(files));
  tab = workbenchPage(editor);
  await tab.open('Next');
});
afterAll(() => editor.close());

test('in a folder with no captions, a group of look-alikes is pruned and named in one go', async () => {
  await tab.button('Learn From Folder…').waitFor();
  const box = editor.webview.getByRole('combobox', { name: 'Keywords for this group' });
  await box.click();
  await expect.poll(cells).not.toEqual([]);
  const [, ...kept] = await cells();
  await tab.press('Tab', 'Space', 'Shift+Tab');
  await expect.poll(ticked).toEqual(kept);
  await editor.page.keyboard.type(`${KEYWORD}, nice`);
  await tab.press('Enter');
  await tab.button('Remove nice').waitFor();
  await editor.screenshot('guidance-next');
  await expectAccessible(editor);

  await tab.press('Enter');
  await expect.poll(holders).toEqual(kept.toSorted());
  expect(captionOf(kept[0]).trim()).toBe(`${KEYWORD}, nice`);
  await expect.poll(cells).not.toContain(kept[0]);
  await expect.poll(() => box.evaluate((input) => input === document.activeElement)).toBe(true);
});

test('a keyword is confirmed across many by keyboard, and a screenful can be taken back', async () => {
  const before = holders();
  await tab.show('Keyword');
  await editor.webview.getByRole('button', { name: KEYWORD, exact: true }).waitFor();
  await editor.page.keyboard.type('<b>');
  await tab.press('Tab');
  await expect.poll(cells).not.toEqual([]);
  const screenful = await cells();
  await tab.press('ArrowRight', 'ArrowRight', 'Shift+Space');
  await expect.poll(ticked).toEqual(screenful.slice(0, 3));
  await editor.screenshot('guidance-keyword');
  await expectAccessible(editor);

  await tab.press('Enter');
  await expect.poll(holders).toEqual([...before, ...screenful.slice(0, 3)].sort());
  await expect.poll(async () => (await cells()).filter((file) => !screenful.includes(file))).not.toEqual([]);

  await tab.press('Control+z');
  await expect.poll(cells).toEqual(screenful);
  await expect.poll(holders).toEqual(before);
});

test('a keyword is removed from the pictures that are ticked, and stays on the rest', async () => {
  const before = holders();
  await tab.button('May Not Deserve It').click();
  await expect.poll(async () => (await cells()).sort()).toEqual(before);
  const [first] = await cells();
  await tab.press('Space');
  await expect.poll(ticked).toEqual([first]);
  await tab.press('Enter');
  await expect.poll(holders).toEqual(before.filter((file) => file !== first));
  expect(captionOf(first).trim()).toBe('nice');
});
