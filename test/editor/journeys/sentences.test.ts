import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Editor, startEditor } from '../rig/editor';
import { collectionFolder } from '../rig/folders';
import { workbenchPage } from '../rig/workbench-page';

const SENTENCES = {
  sun: ['A yellow sun hangs in a red sky.', 'The round sun glows over the desert.'],
  sea: ['Blue waves roll across the open sea.', 'The deep water is calm and blue.'],
  grass: ['Tall grass grows in a green field.', 'A meadow is striped with long stems.'],
};
const article = (sea: string, grass: string) =>
  `# A trip\n\nWe left early.\n\n![${sea}](sea-10.png)\n\n<img src="sun-11.png" alt="">\n\n![${grass}](grass-10.png)\n`;

let editor: Editor;
const saved = (path: string) => readFileSync(join(editor.folder, path), 'utf8');
const input = () => editor.page.locator('.quick-input-box input');
const editing = () => editor.page.locator('.quick-input-message').getByText(/Edit the sentence|Say what/);

/** Takes the best candidate into the input, and gives its text. */
async function takeBest(family: keyof typeof SENTENCES) {
  await expect.poll(async () => (await editor.quickPick.rows())[0]).toBeOneOf(SENTENCES[family]);
  await editor.quickPick.accept();
  await editing().waitFor();
  return input().inputValue();
}

beforeAll(async () => {
  const captions = Object.entries(SENTENCES).flatMap(([family, sentences]) =>
    Array.from({ length: 8 }, (_, index) => [`${family}-${index + 1}.txt`, `${sentences[index % 2]}\n`]),
  );
  const files = { 'sea-9.txt': '', 'sun-9.txt': 'This one was taken at dusk.\n', 'trip.md': article('', '') };
  editor = await startEditor(await collectionFolder({ ...Object.fromEntries(captions), ...files }));
});
afterAll(() => editor.close());

test('a quick fix fills in missing alt text, and is what starts the collection', async () => {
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
  await editor.webview.getByRole('img', { name: 'sea-10.png' }).waitFor();
  await editor.page.getByText('25/33 captioned').waitFor();
  await takeBest('sea');
  await editor.screenshot('sentences-alt');
  await input().fill('Waves [at] sea');
  await editor.quickPick.accept();
  await expect.poll(editor.workbench.tabs).toEqual(['trip.md']);
  await editor.text.focus();
  await editor.text.save();
  expect(saved('trip.md')).toBe(article('Waves \\[at\\] sea', ''));
});

test('a round passes over decorative pictures, and Ctrl+Z takes its edit back', async () => {
  await editor.workbench.runCommand('Captionwalk: Describe Pictures in This Document');
  await editor.quickPick.choose('Alt text');
  await expect.poll(editor.quickPick.title).toBe('Alt text for grass-10.png');
  const sentence = await takeBest('grass');
  await editor.quickPick.accept();
  await expect.poll(editor.workbench.tabs).toEqual(['trip.md']);
  await expect.poll(editor.text.text).toContain(`![${sentence}]`);
  await editor.text.focus();
  await editor.text.press('ControlOrMeta+z');
  await expect.poll(editor.text.text).toContain('![](grass-10.png)');
});

test('alt text is completed as it is typed', async () => {
  for (const key of ['ControlOrMeta+End', 'ArrowUp', 'ArrowRight', 'ArrowRight'])
    await editor.text.press(key);
  await editor.text.type('Tall grass ');
  await expect.poll(editor.text.ghostText).toMatch(/^grows/);
  await editor.text.press('Tab');
  await editor.text.save();
  expect(saved('trip.md')).toContain('![Tall grass grows');
});

test('a sentence is completed by ghost text, with no list between its words', async () => {
  await editor.workbench.openFile('sea-9.txt');
  await editor.text.type('Blue waves roll acr');
  await expect.poll(editor.text.ghostText).toMatch(/^oss/);
  await editor.text.openSuggestions();
  await expect.poll(editor.text.suggestions).toContain('across');
  await editor.screenshot('sentences-word');
  await editor.text.type('oss ');
  await expect.poll(editor.text.ghostText).toMatch(/^the open/);
  await expect.poll(editor.text.suggestions).toEqual([]);
  await editor.text.press('Tab');
  await editor.text.save();
  expect(saved('sea-9.txt')).toMatch(/^Blue waves roll across the open/);
});

test('the Caption view completes a sentence', async () => {
  const page = workbenchPage(editor);
  await page.open('Caption');
  const box = editor.webview.getByRole('textbox', { name: 'Sentences' });
  await expect.poll(() => box.inputValue()).toBe(SENTENCES.grass[0]);
  await box.press('ControlOrMeta+End');
  await editor.text.type('\nA meadow is striped ');
  await editor.webview
    .locator('.sentence-field .ghost', { hasText: /striped with long stems\.?$/ })
    .waitFor();
  await editor.screenshot('sentences-ghost');
  await page.press('Tab', 'Escape');
  await expect.poll(() => saved('grass-1.txt')).toContain('A meadow is striped with long stems');
});
