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
const ARTICLE = '# A trip\n\nWe left early.\n\n![](grass-10.png)\n';

let editor: Editor;
const saved = (path: string) => readFileSync(join(editor.folder, path), 'utf8');

beforeAll(async () => {
  const captions = Object.entries(SENTENCES).flatMap(([family, sentences]) =>
    Array.from({ length: 8 }, (_, index) => [`${family}-${index + 1}.txt`, `${sentences[index % 2]}\n`]),
  );
  const files = { 'sea-9.txt': '', 'sun-9.txt': 'This one was taken at dusk.\n', 'trip.md': ARTICLE };
  editor = await startEditor(await collectionFolder({ ...Object.fromEntries(captions), ...files }));
});
afterAll(() => editor.close());

test('alt text is completed as it is typed', async () => {
  await editor.workbench.openFile('sun-9.txt');
  await editor.page.getByText('25/33 captioned').waitFor();
  await editor.workbench.openFile('trip.md');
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
