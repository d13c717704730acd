import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { drawPicture } from '../../fixtures/pictures';
import { expectAccessible } from '../rig/accessibility';
import { type Editor, startEditor } from '../rig/editor';
import { collectionFolder } from '../rig/folders';
import { workbenchPage } from '../rig/workbench-page';
import { boxesOf } from './drafts.page';
import { panelOf } from './panel.page';

let editor: Editor;
let page: ReturnType<typeof workbenchPage>;
let boxes: ReturnType<typeof boxesOf>;
const pathOf = (file: string) => join(editor.folder, file.replace('.png', '.txt'));
const saved = (file: string) => (existsSync(pathOf(file)) ? readFileSync(pathOf(file), 'utf8').trim() : '');
const type = (text: string) => editor.page.keyboard.type(text);
const alert = () => editor.webview.getByRole('alert').allInnerTexts();

beforeAll(async () => {
  const files = {};
  for (const [index, stem] of [...'abcde'].entries()) {
    files[`${stem}.png`] = await drawPicture('sun', 60 + index);
    files[`${stem}.txt`] = 'one, two\n';
  }
  editor = await startEditor(await collectionFolder(files));
  page = workbenchPage(editor);
  boxes = boxesOf(editor);
  await page.open('Caption');
});
afterAll(() => editor.close());

test('a keyword goes to the picture that it was typed for, however that is left', async () => {
  await boxes.onPicture('a.png');
  await type('clicked');
  await page.button(/^Next \(/).click();
  await boxes.onPicture('b.png');
  await boxes.keywords.focus();
  await type('#sunset, c|d, escaped');
  await page.press('Escape', 'Escape', 'PageDown');
  await boxes.onPicture('c.png');
  await expect.poll(() => saved('b.png')).toBe('one, two, #sunset, c|d, escaped');
  expect([saved('a.png'), saved('c.png')]).toEqual(['one, two, clicked', 'one, two']);
  expect(await boxes.keywords.inputValue()).toBe('');
});

test('Ctrl+Z after a typo takes back the typing, and no caption', async () => {
  await boxes.keywords.focus();
  await type('x');
  await page.press('Control+z');
  await expect.poll(() => boxes.keywords.inputValue()).toBe('');
  expect(saved('b.png')).toContain('escaped');
});

test('a refused keyword stays with its picture, with the reason, and the gallery marks it', async () => {
  await boxes.keywords.focus();
  await type('left ||| right');
  await page.press('PageDown');
  await boxes.onPicture('d.png');
  await expect.poll(editor.workbench.notifications).toContainEqual(expect.stringContaining('separator'));
  expect(await boxes.keywords.inputValue()).toBe('');
  await editor.workbench.runCommand('Notifications: Clear All Notifications');
  await page.show('Gallery');
  await page.cell('c.png').locator('.codicon-edit').waitFor();
  await editor.screenshot('drafts-gallery');
  await page.cell('c.png').dblclick();
  await boxes.onPicture('c.png');
  await expect.poll(alert).toEqual([expect.stringMatching(/^Not saved.*separator.*press Enter/)]);
  expect(await boxes.keywords.inputValue()).toBe('left ||| right');
  await expectAccessible(editor);
  await editor.screenshot('drafts-refused');
  await boxes.keywords.fill('left');
  await page.press('Enter', 'PageDown');
  await expect.poll(() => saved('c.png')).toBe('one, two, left');
});

test('a keyword and a changed chip outlast another view', async () => {
  await boxes.onPicture('d.png');
  await type('half');
  await page.button('Edit two').click();
  await type('deux');
  await page.show('Vocabulary');
  await page.show('Caption');
  await expect.poll(() => boxes.keywords.inputValue()).toBe('half');
  await editor.screenshot('drafts-kept');
  await page.button('Save Draft').click();
  await boxes.keywords.press('Enter');
  await expect.poll(() => saved('d.png')).toBe('one, deux, half');
});

test('a sentence outlasts Suggest Caption, a reload and its tab', async () => {
  await page.press('PageDown');
  await boxes.onPicture('e.png');
  await boxes.sentences.click();
  await type('Two horses, one brown');
  await page.press('Control+g');
  await editor.webview.locator('.proposals .hint').waitFor();
  expect(await boxes.sentences.inputValue()).toContain('Two horses, one brown');
  await boxes.sentences.fill('Two horses, one grey');
  await boxes.reload('e.png');
  await boxes.onPicture('e.png');
  await expect.poll(() => boxes.sentences.inputValue()).toContain('Two horses, one grey');

  await boxes.sentences.fill('Two horses, one white');
  await boxes.stored();
  await editor.page.locator('.tab.active').click({ button: 'middle' });
  await expect.poll(editor.workbench.tabs).toEqual([]);
  await page.open();
  await page.cell('e.png').dblclick();
  await boxes.onPicture('e.png');
  await expect.poll(() => boxes.sentences.inputValue()).toContain('Two horses, one white');
  await boxes.sentences.press('PageUp');
  await expect.poll(() => saved('e.png')).toBe('one, two\nTwo horses, one white.');
});

test('a draft does not replace sentences that were written since, until the user says so', async () => {
  await boxes.onPicture('d.png');
  await boxes.sentences.fill('A horse stands in a field.');
  writeFileSync(pathOf('d.png'), 'elsewhere, red. A colleague wrote this sentence.\n');
  await page.button('Edit elsewhere').waitFor();
  await boxes.keywords.focus();
  await expect.poll(alert).toEqual([expect.stringMatching(/^Not saved.*A colleague wrote/)]);
  expect(saved('d.png')).toContain('A colleague');
  await page.button('Save Draft').click();
  await expect.poll(() => saved('d.png')).toBe('elsewhere, red. A horse stands in a field.');
});

test('Next keeps a group’s keywords across views, and adds the one still in the box too', async () => {
  await page.show('Next');
  const box = editor.webview.getByRole('combobox', { name: 'Keywords for this group' });
  await box.click();
  await type('outdoors, sunny');
  await page.show('Gallery');
  await page.show('Next');
  await expect.poll(() => box.inputValue()).toBe('sunny');
  const first = await editor.webview.locator('.naming [data-file]').first().getAttribute('data-file');
  await editor.screenshot('drafts-next');
  await page.button(/^Add to \d/).click();
  await expect.poll(() => saved(first)).toBe('outdoors, sunny');
});

test('Search, Keyword and Vocabulary keep what was typed in them', async () => {
  const typed = { Search: 'Search by terms', Keyword: 'Choose a keyword' };
  for (const [view, name] of Object.entries(typed)) {
    await page.show(view);
    await editor.webview.getByRole('combobox', { name }).fill(`for ${view}`);
  }
  await page.show('Vocabulary');
  await editor.webview.getByRole('option', { name: /^circle/ }).dblclick();
  await editor.webview.getByRole('textbox', { name: 'New name for circle' }).fill('disc');
  for (const [view, name] of Object.entries(typed)) {
    await page.show(view);
    expect(await editor.webview.getByRole('combobox', { name }).inputValue()).toBe(`for ${view}`);
  }
  await page.show('Vocabulary');
  await editor.webview.getByText('Draft for “circle”: disc').waitFor();
  await editor.screenshot('drafts-vocabulary');
});

test('the panel keeps each picture’s draft', async () => {
  const panel = panelOf(editor);
  async function open(file: string) {
    await editor.workbench.openFile(file);
    await expect.poll(panel.picture).toBe(file);
  }
  await editor.workbench.runCommand('View: Close All Editors');
  await panel.open();
  await open('a.png');
  await panel.keywordInput.fill('unfinished');
  await open('b.png');
  expect(await panel.keywordInput.inputValue()).toBe('');
  await open('a.png');
  await editor.screenshot('drafts-panel');
  await panel.keywordInput.press('Enter');
  await expect.poll(() => saved('a.png')).toBe('one, two, clicked, unfinished');
});
