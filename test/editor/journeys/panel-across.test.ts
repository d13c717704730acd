import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { sceneFiles } from '../../fixtures/scenes';
import { type Editor, startEditor } from '../rig/editor';
import { folderOf } from '../rig/folders';
import { workbenchPage } from '../rig/workbench-page';
import { panelOf } from './panel.page';

const GERMAN = { ball: 'Kugel', tent: 'Zelt', crate: 'Kiste', kite: 'Drachen', 'my style': 'mein Stil' };

let editor: Editor;
let panel: ReturnType<typeof panelOf>;
const saved = (name: string) => readFileSync(join(editor.folder, name), 'utf8').trim();

beforeAll(async () => {
  const files = { 'ball-tent-new.en.txt': 'tent', 'ball-tent-new.de.txt': 'mein Stil' };
  for (const [name, content] of Object.entries(await sceneFiles())) {
    files[name.replace('.txt', '.en.txt')] = content;
    if (typeof content === 'string')
      files[name.replace('.txt', '.de.txt')] = content.replace(/\w[\w ]*/g, (term) => GERMAN[term]);
  }
  editor = await startEditor(folderOf(files));
  panel = panelOf(editor);
  await panel.open();
});
afterAll(() => editor.close());

test('the panel reads, suggests and writes in the language of the open caption file', async () => {
  await expect.poll(panel.text).toContain('25 of 36 pictures captioned');
  await editor.workbench.openFile('ball-tent-new.de.txt');
  await expect.poll(panel.keywords).toEqual(['mein Stil']);
  await expect.poll(async () => (await panel.suggestions()).slice(0, 2).sort()).toEqual(['Kugel', 'Zelt']);
  await panel.suggestion('Kugel').click();
  await expect.poll(() => saved('ball-tent-new.de.txt')).toBe('mein Stil, Kugel');
  expect(saved('ball-tent-new.en.txt')).toBe('tent');
});

test("a term's page leads to its counterpart, which is not offered to the wrong file", async () => {
  await panel.button('Terms similar to Kugel').click();
  await expect.poll(async () => (await panel.termsIn('English terms that go with it'))[0]).toBe('ball');
  await panel.button('ball').click();
  await expect.poll(async () => (await panel.termsIn('German terms that go with it'))[0]).toBe('Kugel');
  expect(await panel.button('Add ball to this picture').count()).toBe(0);
});

test('the Caption view writes to the chosen language alone', async () => {
  await editor.workbench.runCommand('View: Close Primary Side Bar');
  await workbenchPage(editor).open('Caption');
  await editor.webview.getByRole('combobox', { name: 'Language' }).selectOption('German');
  await expect.poll(panel.keywords).toEqual(['Kugel', 'Kiste', 'mein Stil']);
  await panel.keywordInput.fill('rot');
  await panel.keywordInput.press('Enter');
  await expect.poll(() => saved('ball-crate-1.de.txt')).toBe('Kugel, Kiste, mein Stil, rot');
  expect(saved('ball-crate-1.en.txt')).toBe('ball, crate, my style');
});
