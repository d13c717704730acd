import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { drawPicture } from '../../fixtures/pictures';
import { type Editor, startEditor } from '../rig/editor';
import { collectionFolder, folderOf } from '../rig/folders';

let editor: Editor;

function onDisk(name: string) {
  const path = join(editor.folder, name);
  return existsSync(path) ? readFileSync(path, 'utf8').trim() : undefined;
}

const visible = (text: string) => text.replaceAll('\u2060', '');
const bestThree = async () => (await editor.quickPick.rows()).map(visible).slice(0, 3).sort();
const notified = async () => (await editor.workbench.notifications()).map(visible).join('\n');

/** Waits for the rows to stop moving, as a person would. */
async function tick(...keywords: string[]) {
  await expect.poll(() => editor.quickPick.rowText(keywords[0])).toContain('%');
  await editor.page.locator('.quick-input-progress.active').waitFor({ state: 'detached' });
  await editor.quickPick.tick(...keywords);
}

async function typeKeyword(keyword: string) {
  await editor.quickPick.type(keyword);
  await editor.quickPick.accept();
  await expect.poll(async () => (await editor.quickPick.ticked()).map(visible)).toContain(keyword);
}

describe('in a captioned folder', () => {
  beforeAll(async () => {
    const folder = await collectionFolder({ 'broken.png': 'not a picture', 'sun-9.txt': 'red' });
    // Revealing the first picture of a selection would drop the second, if it is clicked at a robot's pace.
    editor = await startEditor(folder, {
      theme: 'light',
      settings: { 'explorer.autoReveal': false, 'captionwalk.preTick': 1 },
    });
  });
  afterAll(() => editor.close());

  test('ticked keywords go into a new sidecar, and Undo takes it away', async () => {
    await editor.explorer.rightClick('grass-9.png', 'Suggest Keywords');
    await expect.poll(bestThree).toEqual(['green', 'stripes', 'tall grass']);
    await tick('green', 'tall grass');
    await editor.screenshot('suggest-keywords-light');
    await editor.quickPick.accept();
    await expect.poll(() => onDisk('grass-9.txt')?.split(', ').sort()).toEqual(['green', 'tall grass']);
    await expect.poll(notified).toContain('to grass-9.txt');
    await editor.screenshot('suggest-keywords-added-light');
    await editor.workbench.clickNotificationButton('Undo');
    await expect.poll(() => onDisk('grass-9.txt')).toBeUndefined();
  });

  test('several pictures are taken in turn, and undone as one', async () => {
    await editor.explorer.select('grass-10.png', 'sea-9.png');
    await editor.explorer.rightClick('sea-9.png', 'Suggest Keywords');
    await expect.poll(editor.quickPick.title).toBe('Keywords for grass-10.png (1/2)');
    await tick('stripes');
    await editor.quickPick.accept();
    await expect.poll(editor.quickPick.title).toBe('Keywords for sea-9.png (2/2)');
    await expect.poll(bestThree).toEqual(['blue', 'sea', 'waves']);
    await editor.page.locator('.quick-input-left-action-bar .action-label').click();
    await expect.poll(editor.quickPick.ticked).toEqual(['stripes']);
    await editor.screenshot('suggest-keywords-several-light');
    await editor.quickPick.accept();
    await expect.poll(editor.quickPick.title).toContain('(2/2)');
    await tick('waves');
    await editor.quickPick.accept();
    await expect.poll(() => [onDisk('grass-10.txt'), onDisk('sea-9.txt')]).toEqual(['stripes', 'waves']);
    await editor.workbench.runCommand('Captionwalk: Undo Last Caption Change');
    await expect.poll(() => [onDisk('grass-10.txt'), onDisk('sea-9.txt')]).toEqual([undefined, undefined]);
  });

  test('one button gives the ticked keywords to all the remaining pictures', async () => {
    await editor.explorer.select('sea-10.png', 'sea-11.png');
    await editor.explorer.rightClick('sea-11.png', 'Suggest Keywords');
    await tick('sea');
    await editor.page.getByRole('button', { name: /^Add the ticked keywords/ }).click();
    await expect.poll(() => [onDisk('sea-10.txt'), onDisk('sea-11.txt')]).toEqual(['sea', 'sea']);
  });

  test('text typed to find a term is not added with it, and ticks outlast the search', async () => {
    await editor.workbench.openFile('sun-10.png');
    await editor.workbench.rightClickTab('sun-10.png', 'Suggest Keywords');
    await tick('red');
    await editor.quickPick.type('cirlce');
    await expect.poll(editor.quickPick.rows).toEqual(['cirlce', 'circle']);
    await editor.screenshot('suggest-keywords-typed-light');
    await editor.quickPick.choose('circle');
    await expect.poll(async () => (await editor.quickPick.ticked()).sort()).toEqual(['circle', 'red']);
    await editor.quickPick.accept();
    await expect.poll(() => onDisk('sun-10.txt')?.split(', ').sort()).toEqual(['circle', 'red']);
  });

  test('an unsaved caption gets the keywords in its buffer, where Ctrl+Z takes them back', async () => {
    await editor.workbench.openFile('sun-9.txt');
    await editor.text.focus();
    await editor.text.type(', sun');
    await editor.workbench.runCommand('Captionwalk: Suggest Keywords');
    await expect.poll(async () => (await editor.quickPick.rows())[0]).toBe('circle');
    await tick('circle');
    await editor.quickPick.accept();
    await expect.poll(editor.text.text).toBe('red, sun, circle');
    expect(onDisk('sun-9.txt')).toBe('red');
    await editor.text.press('ControlOrMeta+z');
    await expect.poll(editor.text.text).toBe('red, sun');
  });

  test('a broken picture is named in Problems', async () => {
    await expect.poll(async () => (await editor.workbench.problems()).join()).toContain('broken.png');
    await editor.screenshot('problems-light');
  });
});

describe('in a folder with no captions', () => {
  beforeAll(async () => {
    const folder = folderOf({ 'a.png': await drawPicture('sun', 1), 'b.png': await drawPicture('sun', 2) });
    editor = await startEditor(folder, { theme: 'dark' });
  });
  afterAll(() => editor.close());

  test('the list says what to do, and typed keywords stay text and are suggested next', async () => {
    const keyword = '$(zap) [x](command:y)';
    await editor.workbench.openFile('a.png');
    await editor.page.getByRole('button', { name: 'Suggest Keywords' }).click();
    await editor.page.getByPlaceholder(/^No captions yet/).waitFor();
    await editor.screenshot('suggest-keywords-empty-dark');
    await typeKeyword('sunset');
    await typeKeyword(keyword);
    await editor.quickPick.accept();
    await expect.poll(() => onDisk('a.txt')).toBe(`sunset, ${keyword}`);
    await expect.poll(notified).toContain(keyword);

    await editor.explorer.rightClick('b.png', 'Suggest Keywords');
    await expect.poll(bestThree).toEqual([keyword, 'sunset']);
    await editor.screenshot('suggest-keywords-dark');
  });
});
