import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { drawPicture } from '../../fixtures/pictures';
import { seedMeanings } from '../../fixtures/seeded-meanings';
import { meaningOfWord, pictureOf } from '../../fixtures/word-meanings';
import { expectAccessible } from '../rig/accessibility';
import { type Editor, startEditor } from '../rig/editor';
import { folderOf } from '../rig/folders';
import { workbenchPage } from '../rig/workbench-page';
import { panelOf } from './panel.page';

/** What the word model is made to see in each family of pictures. */
const SUBJECTS = { sun: 'dog', sea: 'boat', grass: 'horse' };

let editor: Editor;
let tab: ReturnType<typeof workbenchPage>;
let panel: ReturnType<typeof panelOf>;

const subjectOf = (file: string) => SUBJECTS[file.split('-')[0]];
const captions = () => readdirSync(editor.folder).filter((file) => file.endsWith('.txt'));
const captionOf = (file: string) => {
  const path = join(editor.folder, file.replace('.png', '.txt'));
  return existsSync(path) ? readFileSync(path, 'utf8').trim() : '';
};
const cells = (selector = '[role=option]') =>
  editor.webview.locator(`.tick-grid ${selector}`).evaluateAll((all) => all.map((cell) => cell.dataset.file));

beforeAll(async () => {
  const files = {};
  for (const family of Object.keys(SUBJECTS))
    for (let variant = 1; variant <= 6; variant++)
      files[`${family}-${variant}.png`] = await drawPicture(family, variant);
  const [folder, store, modelFolder] = [folderOf(files), folderOf({}), folderOf({})];
  const items = Object.fromEntries(Object.keys(files).map((file) => [file, pictureOf(subjectOf(file))]));
  const terms = Object.fromEntries(Object.values(SUBJECTS).map((word) => [word, meaningOfWord(word)]));
  await seedMeanings({ folder, store, modelFolder }, { items, terms });
  const machineSettings = { 'captionwalk.store': store, 'captionwalk.modelFolder': modelFolder };
  editor = await startEditor(folder, { machineSettings });
  [tab, panel] = [workbenchPage(editor), panelOf(editor)];
});
afterAll(() => editor.close());

test('with no captions, the panel suggests new words, and a word has a page', async () => {
  await editor.workbench.openFile('sea-1.png');
  await panel.open();
  await expect.poll(editor.workbench.statusBar, { timeout: 90_000 }).toContain('0/18 captioned');
  await expect.poll(async () => (await panel.suggestions())[0]).toBe('boat');
  await panel.button(/^Add boat, new, \d+% confidence$/).waitFor();
  expect(await panel.text()).not.toContain('has a caption yet');

  await panel.search.fill('horse');
  await panel.search.press('Enter');
  await expect.poll(async () => (await panel.pictures('Pictures that horse may suit'))[0]).toMatch(/^grass-/);
  await editor.screenshot('no-captions-panel');
});

test('starter words are turned off for the folder, and on again', async () => {
  await editor.workbench.runCommand('Captionwalk: Turn Starter Words Off or On');
  await expect.poll(panel.suggestions).toEqual([]);
  await editor.workbench.runCommand('Captionwalk: Turn Starter Words Off or On');
  await expect.poll(panel.suggestions).toContain('boat');
  await editor.page.getByRole('tab', { name: /^Explorer/ }).click();
});

test('Suggest Keywords marks its words as new', async () => {
  await editor.workbench.runCommand('Captionwalk: Suggest Keywords');
  await expect.poll(() => editor.quickPick.rowText('boat')).toMatch(/new · \d+%/);
  await editor.quickPick.cancel();
});

test('Caption Folder says how many keywords to expect wrong, and writes nothing if cancelled', async () => {
  await editor.workbench.runCommand('Captionwalk: Caption Folder…');
  await expect.poll(editor.quickPick.title).toContain('no caption');
  await editor.quickPick.choose('Keywords');
  await editor.page.getByText('The least confidence that a keyword needs').first().waitFor();
  await editor.quickPick.type('30');
  await editor.quickPick.accept();
  const preview = async () =>
    (await editor.page.locator('.monaco-diff-editor .view-lines').allInnerTexts())
      .join(' ')
      .replace(/\s+/g, ' ');
  await expect.poll(preview).toMatch(/Of \d+ keywords, expect .* to be wrong/);
  await editor.screenshot('no-captions-preview');
  await editor.workbench.clickNotificationButton('Cancel');
  await expect.poll(editor.workbench.tabs).not.toContain('Caption Preview');
  expect(captions()).toEqual([]);
});

test('the Keyword view offers the words that suit the folder, and finds the pictures for one', async () => {
  await tab.open('Keyword');
  await tab.button('horse new').click();
  await expect.poll(async () => (await cells()).slice(0, 6).map(subjectOf)).toEqual(Array(6).fill('horse'));
  await editor.screenshot('no-captions-keyword');
  await expectAccessible(editor);
});

test('Next proposes a name for a group, which is written only on Enter', async () => {
  await tab.show('Next');
  await tab.button(/^Add “.+” to \d+ Pictures?$/).waitFor();
  await editor.webview.getByRole('combobox', { name: 'Keywords for this group' }).click();
  const group = await cells();
  const name = subjectOf(group[0]);
  await tab.button(new RegExp(`^Add “${name}” to`)).waitFor();
  await editor.screenshot('no-captions-next');
  await expectAccessible(editor);
  expect(captions()).toEqual([]);

  await tab.press('Enter');
  await expect.poll(() => group.map(captionOf)).toEqual(group.map(() => name));
  expect(captions()).toHaveLength(group.length);
});
