import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { expectAccessible } from '../rig/accessibility';
import { type Editor, startEditor } from '../rig/editor';
import { collectionFolder } from '../rig/folders';
import { workbenchPage } from '../rig/workbench-page';

const MARKUP = '<b>"bold"</b>';
const LONG = 'extraordinarily photogenic mediterranean afternoon';
const SERIALS = Array.from({ length: 200 }, (_, serial) => `x${serial}`);
let editor: Editor;
let bench: ReturnType<typeof workbenchPage>;

const onDisk = (path: string) => readFileSync(join(editor.folder, path), 'utf8');
const rows = () => editor.webview.getByRole('listbox', { name: 'Terms' }).getByRole('option');
const row = (term: string) => rows().and(editor.webview.getByTitle(term, { exact: true }));
const map = (term: string) => editor.webview.getByRole('group', { name: `Terms related to ${term}` });
const search = (text: string) => editor.webview.getByRole('textbox', { name: 'Search terms' }).fill(text);

beforeAll(async () => {
  const folder = await collectionFolder({
    'sun-1.txt': `red, circle, sunn, ${MARKUP}, 夕焼けの空と雲がとても美しい風景\n`,
    'sun-2.txt': `red, circle, sun, sunn, ${LONG}, غروب الشمس\n`,
    'sun-3.txt': 'red, circle, sun, закат, evening, warm, sky, horizon\n',
    'sea-8.txt': `${SERIALS.join(', ')}\n`,
  });
  editor = await startEditor(folder);
  bench = workbenchPage(editor);
});
afterAll(() => editor.close());

test('the walkthrough shows its pictures, and its buttons work', async () => {
  async function step(title: string, button: string) {
    await editor.workbench.runCommand('View: Close All Editors');
    await editor.workbench.runCommand('Welcome: Open Walkthrough...');
    await editor.quickPick.choose('Get Started with Captionwalk');
    await editor.page.locator('.getting-started-step .step-title', { hasText: title }).click();
    await editor.page
      .frameLocator('iframe.webview.ready:not([src*="extensionId=vscode.media"]):visible')
      .frameLocator('#active-frame')
      .locator('svg text')
      .first()
      .waitFor();
    await editor.screenshot('walkthrough');
    await editor.page
      .locator('.getting-started-step')
      .getByRole('button', { name: button, exact: true })
      .click();
  }
  // The editor shows a step's picture only in a wide tab.
  await bench.resize(1500);
  await step('Take a completion', 'Open a Caption');
  await expect.poll(editor.workbench.tabs).toContain('grass-1.txt');
  await step('Suggest keywords', 'Try It on a Picture');
  await expect.poll(editor.quickPick.title).toContain('grass-');
  await bench.press('Escape');
  await step('Audit, and undo', 'Audit Captions');
  await bench.view('Audit').waitFor();
  await editor.workbench.runCommand('View: Close All Editors');
});

test('a term is renamed in place, after a preview', async () => {
  await bench.open('Vocabulary');
  await row('stripes').click();
  expect(await rows().count()).toBeLessThan(100);
  await bench.press('F2');
  await editor.webview.getByRole('textbox', { name: 'New name for stripes' }).fill('blades');
  await bench.press('Enter');
  await expect
    .poll(editor.workbench.notifications)
    .toContain('Rename “stripes” to “blades”: change 8 captions?');
  expect(onDisk('grass-2.txt')).toBe('green, stripes, tall grass\n');
  await editor.workbench.clickNotificationButton('Apply');
  await expect.poll(() => onDisk('grass-2.txt')).toBe('green, blades, tall grass\n');
  await map('blades').waitFor();
});

test('selected terms are merged into the one chosen', async () => {
  await search('SUN');
  await row('sun').click();
  await row('sunn').click({ modifiers: ['Control'] });
  await editor.webview.getByRole('radio', { name: /^sunn/ }).check();
  await expectAccessible(editor);
  await bench.button('Merge…').click();
  await editor.workbench.clickNotificationButton('Apply');
  await expect.poll(() => onDisk('sun-4.txt')).toBe('red, circle, sunn\n');
  await expect.poll(() => onDisk('sun-2.txt')).toBe(`red, circle, sunn, ${LONG}, غروب الشمس\n`);
  await expect.poll(() => row('sun').count()).toBe(0);
});

test('the map is walked by click and by keyboard, and leads to the gallery', async () => {
  await editor.workbench.runCommand('Notifications: Clear All Notifications');
  await map('sunn').getByRole('button', { name: /^red,/ }).click();
  await map('red').waitFor();
  await expectAccessible(editor);
  await editor.screenshot('vocabulary');
  await bench.press('ArrowRight', 'Enter');
  await map('red').waitFor({ state: 'detached' });
  await bench.press('Backspace');
  await map('red').getByRole('button', { name: MARKUP }).click();
  await map(MARKUP).waitFor();
  await bench.button('Show in Gallery').click();
  await expect.poll(bench.files).toEqual(['sun-1.png']);
});
