import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { drawPicture } from '../../fixtures/pictures';
import { type Editor, startEditor } from '../rig/editor';
import { folderOf } from '../rig/folders';

let editor: Editor;
beforeAll(async () => {
  const pictures = await Promise.all(
    [...'abcde'].map(async (stem, index) => [`${stem}.png`, await drawPicture('sun', index)]),
  );
  editor = await startEditor(
    folderOf({
      ...Object.fromEntries(pictures),
      'a.caption': 'red\n',
      'b.caption': 'sun, circle\n',
      'd.caption': 'sun\n',
    }),
  );
});
afterAll(() => editor.close());

const saved = (name: string) => readFileSync(join(editor.folder, name), 'utf8').trim();

async function step(keys: string, stem: string) {
  await editor.text.press(`Control+Alt+${keys}`);
  await expect
    .poll(async () => (await editor.workbench.tabs()).slice(-2))
    .toEqual([`${stem}.caption`, `${stem}.png`]);
  await editor.page.locator(`.monaco-editor[data-uri$="/${stem}.caption"]:focus-within`).waitFor();
}

test('a step saves the caption, and opens the next beside its picture', async () => {
  await editor.workbench.openFile('a.caption');
  await editor.text.press('End');
  await editor.text.type(', dusk');
  await step('PageDown', 'b');
  expect(saved('a.caption')).toBe('red, dusk');
});

test('a new caption is named like its neighbours, and exists only once it has text', async () => {
  await step('PageDown', 'c');
  await step('Shift+PageDown', 'e');
  await expect.poll(editor.workbench.tabs).toEqual(['a.caption', 'e.caption', 'e.png']);
  await editor.text.type('ci');
  await expect.poll(editor.text.suggestions).toContain('circle');
  await editor.text.clear();
  await editor.text.type('dawn');
  await editor.screenshot('stepping');
  await step('PageUp', 'd');
  expect(saved('e.caption')).toBe('dawn');
  expect(existsSync(join(editor.folder, 'c.caption'))).toBe(false);
  await expect.poll(editor.workbench.tabs).toEqual(['a.caption', 'd.caption', 'd.png']);
});
