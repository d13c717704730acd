import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { drawPicture } from '../../fixtures/pictures';
import { expectAccessible } from '../rig/accessibility';
import { type Editor, startEditor } from '../rig/editor';
import { collectionFolder } from '../rig/folders';
import { workbenchPage } from '../rig/workbench-page';

let editor: Editor;
let page: ReturnType<typeof workbenchPage>;
const read = (path: string) => readFileSync(join(editor.folder, path), 'utf8');
const exists = (path: string) => existsSync(join(editor.folder, path));
const kind = (title: string) => page.button(new RegExp(`^${title} \\d+$`));
const row = (heading: string) => editor.webview.getByRole('option').filter({ hasText: heading });

beforeAll(async () => {
  const folder = await collectionFolder({
    'sun-1.txt': 'red, circle, sun, waves\n',
    'sea-1.txt': 'blue, waves, sea, stripes\n',
    'grass-1.txt': 'green, stripes\n',
    'sea-2.txt': '\ufeffblue, waves, sea\n',
    '<b>copy 写真.jpg': await sharp(await drawPicture('sun', 4))
      .resize(240)
      .jpeg()
      .toBuffer(),
  });
  editor = await startEditor(folder);
  page = workbenchPage(editor);
  await page.open('Audit');
});
afterAll(() => editor.close());

test('Enter fixes a finding, and undo brings back the keyword and the finding', async () => {
  await kind('Probably wrong').click();
  await row('waves · sun-1.png').click();
  await expectAccessible(editor);
  await editor.screenshot('audit-wrong-dark');
  await page.press('Enter');
  await row('waves · sun-1.png').waitFor({ state: 'hidden' });
  await expect.poll(() => read('sun-1.txt')).toBe('red, circle, sun\n');

  await page.press('ControlOrMeta+z');
  await row('waves · sun-1.png').waitFor();
  await expect.poll(() => read('sun-1.txt')).toBe('red, circle, sun, waves\n');
});

test('a dismissal is undone and redone from another view, and its finding comes on screen', async () => {
  await row('stripes · sea-1.png').click();
  await page.press('d');
  await kind('Dismissed').waitFor();
  await page.show('Gallery');
  await page.grid.press('ControlOrMeta+z');
  await row('stripes · sea-1.png').waitFor();
  await kind('Dismissed').waitFor({ state: 'hidden' });
  await page.button(/^Redo: /).click();
  await kind('Dismissed').waitFor();
  await page.button(/^Undo: /).click();
  await kind('Dismissed').waitFor({ state: 'hidden' });
});

test('a dismissed finding stays away from the next audit, until it is brought back', async () => {
  await row('stripes · sea-1.png').click();
  await page.press('d');
  await kind('Dismissed').waitFor();
  await page.button('Run Again').click();
  await expect.poll(page.announced).toMatch(/\d+ findings?$/);
  await row('waves · sun-1.png').waitFor();
  expect(await row('stripes · sea-1.png').count()).toBe(0);

  await kind('Dismissed').click();
  await page.button('Bring Back').click();
  await kind('Dismissed').waitFor({ state: 'hidden' });
  await row('stripes · sea-1.png').waitFor();
});

test('of near-duplicates, the chosen one stays and the other goes to the trash', async () => {
  await kind('Near-duplicates').click();
  await row('sun-4.png and 1 more').click();
  await editor.webview.getByRole('radio', { name: /<b>copy 写真\.jpg.*kB/ }).waitFor();
  await expectAccessible(editor);
  await editor.screenshot('audit-copies-dark');
  await page.resize(760);
  await editor.screenshot('audit-narrow-dark');
  await page.resize(1280);
  await page.press('Enter');
  await expect.poll(() => exists('<b>copy 写真.jpg')).toBe(false);
  expect(exists('sun-4.png')).toBe(true);
});

test('Check for Training repairs a byte order mark', async () => {
  await editor.workbench.runCommand('Captionwalk: Check for Training');
  await kind('Byte order marks').click();
  await page.button('Fix All…').click();
  await editor.page.getByRole('dialog').getByRole('button', { name: 'Apply' }).click();
  await expect.poll(() => read('sea-2.txt')).toBe('blue, waves, sea\n');
  await kind('Byte order marks').waitFor({ state: 'hidden' });
});

test('a quick fix in the text editor removes a wrong keyword', async () => {
  await editor.workbench.openFile('sun-1.txt');
  await editor.page.locator('.monaco-editor .squiggly-info').waitFor();
  await editor.text.press('End');
  await editor.text.press('ControlOrMeta+.');
  await editor.page.locator('.action-widget .focused', { hasText: 'Remove “waves”' }).waitFor();
  await editor.screenshot('audit-quick-fix-dark');
  await editor.text.press('Enter');
  await expect.poll(() => read('sun-1.txt')).toBe('red, circle, sun\n');
  await editor.page.locator('.monaco-editor .squiggly-info').waitFor({ state: 'hidden' });
});
