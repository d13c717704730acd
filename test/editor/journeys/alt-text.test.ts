import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startCaptionServer } from '../../fixtures/caption-server';
import { drawPicture } from '../../fixtures/pictures';
import { type Editor, startEditor } from '../rig/editor';
import { folderOf } from '../rig/folders';
import { workbenchPage } from '../rig/workbench-page';

const SEA = 'Blue waves roll across the open sea.';
const GRASS = 'Tall grass grows in a green field.';
const SUN = 'A yellow sun hangs in a red sky.';
const trip = (sea: string, grass: string) =>
  `# A trip\n\nWe left early.\n\n![${sea}](sea.png)\n\n<img src="sun.png" alt="">\n\n![${grass}](grass.png)\n`;
const ZOO = '<img src="sun.png" alt="TODO">\n';

let editor: Editor;
let server: Awaited<ReturnType<typeof startCaptionServer>>;
const saved = (path: string) => readFileSync(join(editor.folder, path), 'utf8');

/** Takes the best candidate into the input. */
async function take(sentence: string) {
  await expect.poll(async () => (await editor.quickPick.rows())[0]).toBe(sentence);
  await editor.quickPick.accept();
  await editor.page
    .locator('.quick-input-message')
    .getByText(/Say what/)
    .waitFor();
}

beforeAll(async () => {
  server = await startCaptionServer(SEA);
  const folder = folderOf({
    'sea.png': await drawPicture('sea', 1),
    'sun.png': await drawPicture('sun', 1),
    'grass.png': await drawPicture('grass', 1),
    'trip.md': trip('', 'image'),
    'zoo.html': ZOO,
  });
  editor = await startEditor(folder, { machineSettings: { 'captionwalk.captionServer': server.url } });
});
afterAll(async () => {
  await editor.close();
  server.close();
});

test('a quick fix fills in missing alt text, and starts the collection, which marks a placeholder', async () => {
  await editor.workbench.openFile('trip.md');
  for (let line = 0; line < 4; line++) await editor.text.press('ArrowDown');
  await editor.page.locator('.codicon[class*="light-bulb"], .codicon[class*="lightbulb"]').first().waitFor();
  expect(await editor.page.locator('.statusbar-item[id^="captionwalk."]').count()).toBe(0);
  const fix = editor.page.locator('.action-widget').getByText('Write Alt Text…');
  // The editor drops the request if another extension registers its own fixes at that moment.
  await expect
    .poll(async () => (await fix.isVisible()) || editor.text.press('ControlOrMeta+.'), { interval: 1000 })
    .toBe(true);
  await editor.text.press('Enter');
  await editor.webview.getByRole('img', { name: 'sea.png' }).waitFor();
  await take(SEA);
  await editor.screenshot('alt-text');
  await editor.page.locator('.quick-input-box input').fill('Waves [at] sea');
  await editor.quickPick.accept();
  await expect.poll(editor.workbench.tabs).toEqual(['trip.md']);
  await editor.text.focus();
  await editor.text.save();
  expect(saved('trip.md')).toBe(trip('Waves \\[at\\] sea', 'image'));
  await expect.poll(() => editor.page.locator('.monaco-editor .squiggly-info').count()).toBe(1);
});

test('a document’s round passes over decorative pictures, and Escape ends it', async () => {
  await editor.workbench.runCommand('Captionwalk: Describe Pictures in This Document');
  await editor.quickPick.choose('Alt text');
  await expect.poll(editor.quickPick.title).toBe('Alt text for grass.png');
  await expect.poll(async () => (await editor.quickPick.rows())[0]).toBe(SEA);
  await editor.quickPick.cancel();
  await expect.poll(editor.workbench.tabs).toEqual(['trip.md']);
});

test('one command walks the site, has the next text ready, and changes only buffers', async () => {
  server.requests.length = 0;
  server.script.answer = ({ instruction }) => (instruction.includes('A trip') ? GRASS : SUN);
  await editor.workbench.runCommand('Captionwalk: Write Alt Text for This Folder’s Pages');
  await expect.poll(editor.quickPick.title).toBe('Alt text for grass.png (1 of 2)');
  await take(GRASS);
  await expect
    .poll(() => server.requests.some(({ instruction }) => !instruction.includes('A trip')))
    .toBe(true);
  await editor.quickPick.accept();
  await expect.poll(editor.quickPick.title).toBe('Alt text for sun.png (2 of 2)');
  await take(SUN);
  await editor.quickPick.accept();
  await expect.poll(editor.workbench.tabs).toEqual(['trip.md', 'zoo.html']);
  await expect.poll(editor.text.text).toContain(SUN);
  expect([saved('trip.md'), saved('zoo.html')]).toEqual([trip('Waves \\[at\\] sea', 'image'), ZOO]);
  await editor.text.focus();
  await editor.text.press('ControlOrMeta+z');
  await expect.poll(editor.text.text).toContain('alt="TODO"');
});

test('Enter on a finding in the Audit view starts describing its picture', async () => {
  const page = workbenchPage(editor);
  await page.open('Audit');
  await editor.webview.getByRole('button', { name: /^\W*Alt text/ }).click();
  await editor.webview.getByRole('option', { name: /zoo\.html:1/ }).click();
  await editor.screenshot('alt-text-audit');
  await page.press('Enter');
  await expect.poll(editor.quickPick.title).toBe('Alt text for sun.png');
  await take(SUN);
  await editor.quickPick.accept();
  await expect.poll(editor.workbench.tabs).toContain('zoo.html');
  await expect.poll(editor.text.text).toContain(SUN);
});
