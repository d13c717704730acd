import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { drawPicture } from '../../fixtures/pictures';
import { DANBOORU_CSV } from '../../fixtures/tag-list';
import { expectAccessible } from '../rig/accessibility';
import { type Editor, startEditor } from '../rig/editor';
import { folderOf } from '../rig/folders';
import { workbenchPage } from '../rig/workbench-page';
import { panelOf } from './panel.page';

const CAPTIONS = {
  a: 'ohwx, hires, (gray hair:1.2), cat ears, ann oak, mira, 1girl\r\n',
  b: 'ohwx, long_hair, nekomimi, highres\n',
  c: 'ohwx, smile. She has gray hair and waves at us.\n',
};
let editor: Editor;

const saved = (stem: string) => readFileSync(join(editor.folder, `${stem}.txt`), 'utf8');
const chips = () =>
  editor.webview.getByRole('list', { name: 'Keywords', exact: true }).locator('.category').allTextContents();

beforeAll(async () => {
  const files = { 'danbooru.csv': DANBOORU_CSV };
  for (const [index, [stem, text]] of Object.entries(CAPTIONS).entries())
    Object.assign(files, { [`${stem}.png`]: await drawPicture('sun', index), [`${stem}.txt`]: text });
  editor = await startEditor(folderOf(files));
});
afterAll(() => editor.close());

async function editAll(step: string, answer?: () => Promise<void>) {
  await editor.workbench.runCommand('Notifications: Clear All Notifications');
  await editor.workbench.runCommand('Captionwalk: Edit Captions…');
  await expect.poll(editor.quickPick.title).toContain('Edit which');
  await editor.quickPick.accept();
  await expect.poll(editor.quickPick.title).toContain('Edit the captions');
  await editor.quickPick.type(step.replace('…', ''));
  await editor.quickPick.choose(step);
  await answer?.();
  await editor.page
    .locator('.monaco-diff-editor')
    .getByText(/to.change/)
    .first()
    .waitFor();
  await editor.screenshot(`tag-list-${step.split(' ')[1].replace('…', '').toLowerCase()}`);
  await editor.workbench.clickNotificationButton('Apply');
  await editor.page
    .getByText(/: changed \d/)
    .first()
    .waitFor();
}

test('completion, the hover and the panel name a keyword’s category', async () => {
  await editor.workbench.openFile('b.txt');
  await editor.page.getByText('3/3 captioned').waitFor();
  await editor.text.focus();
  await editor.workbench.runCommand('Show or Focus Hover');
  await editor.page.locator('.monaco-hover', { hasText: 'highres · meta · on 1 picture' }).waitFor();
  await editor.text.press('Escape');
  await editor.text.focus();
  await editor.text.type(', tide');
  await editor.page
    .locator('.suggest-widget .monaco-list-row', { hasText: /tidewater.*copyright/ })
    .waitFor();
  await editor.screenshot('tag-list-completion');
  await editor.text.press('Escape');
  await editor.workbench.runCommand('File: Revert File');
  await expect.poll(editor.text.isDirty).toBe(false);

  await panelOf(editor).open();
  await expect.poll(chips).toEqual(['general', 'general', 'meta']);
  await editor.screenshot('tag-list-panel');
  await editor.page.getByRole('tab', { name: /^Explorer/ }).click();
});

test('a set is brought in line with its list, step by step, and a step is undone', async () => {
  await editAll('Replace Aliases');
  await editAll('Add Implied Tags');
  await editAll('Remove Categories…', async () => {
    await editor.quickPick.tick('meta');
    await editor.quickPick.accept();
  });
  const unsorted = saved('a');
  await editAll('Sort by Category…', async () => {
    await expect.poll(editor.quickPick.title).toBe('Sort by category');
    await editor.quickPick.accept();
  });
  expect(Object.keys(CAPTIONS).map(saved)).toEqual([
    'ohwx, 1girl, mira (tidewater), tidewater, ann oak, (grey hair:1.2), cat ears, animal ears\r\n',
    'ohwx, long_hair, cat_ears, animal_ears\n',
    CAPTIONS.c,
  ]);
  await editor.workbench.clickNotificationButton('Undo');
  await expect.poll(() => saved('a')).toBe(unsorted);
});

test('the gallery filters by category, and the Caption and Vocabulary views name it', async () => {
  const page = workbenchPage(editor);
  await page.open('Gallery');
  await page.filter.fill('category:artist');
  await expect.poll(page.files).toEqual(['a.png']);
  await page.cell('a.png').click();
  await page.show('Caption');
  await expect.poll(chips).toEqual(expect.arrayContaining(['artist', 'character', 'copyright']));
  await page.view('Caption').getByRole('combobox', { name: /^Add/ }).pressSequentially('hig');
  await editor.webview.getByRole('option', { name: /^highres meta/ }).waitFor();
  await editor.screenshot('tag-list-caption-view');
  await expectAccessible(editor);
  await page.show('Vocabulary');
  await editor.webview.getByRole('option', { name: /^ann oak artist/ }).waitFor();
  await editor.screenshot('tag-list-vocabulary');
});

test('an alias is marked in the text with its quick fix, and the Audit view lists the rest', async () => {
  writeFileSync(join(editor.folder, 'c.txt'), 'ohwx, long_haor, smiling\n');
  await editor.workbench.runCommand('View: Close All Editors');
  await editor.workbench.openFile('c.txt');
  await expect.poll(() => editor.page.locator('.monaco-editor .squiggly-info').count()).toBe(2);
  await editor.text.press('End');
  await editor.text.press('ControlOrMeta+.');
  await editor.page.locator('.action-widget .focused', { hasText: 'Change to “smile”' }).waitFor();
  await editor.text.press('Enter');
  await expect.poll(() => saved('c')).toBe('ohwx, long_haor, smile\n');
  await workbenchPage(editor).open('Audit');
  await editor.webview.getByText('Not in the tag list').first().click();
  await editor.webview.getByText('looks like a slip for “long_hair”').first().waitFor();
  await editor.screenshot('tag-list-audit');
});
