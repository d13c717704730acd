import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { drawPicture } from '../../fixtures/pictures';
import { type Editor, startEditor } from '../rig/editor';
import { collectionFolder } from '../rig/folders';
import { panelOf } from './panel.page';

const MARKUP = ['<b>bold</b>', '$(zap)', '[x](command:y)', '__proto__', '夕焼け', 'غروب'];

let editor: Editor;
let panel: ReturnType<typeof panelOf>;
const onDisk = (path: string) => readFileSync(join(editor.folder, path), 'utf8').trim();
const sorted = (terms: string[]) => [...terms].sort();

beforeAll(async () => {
  const folder = await collectionFolder({
    '<i>odd.png': await drawPicture('grass', 12),
    '<i>odd.txt': MARKUP.join(', '),
    'notes.md': 'Not a caption.',
  });
  editor = await startEditor(folder);
  panel = panelOf(editor);
  await panel.open();
});
afterAll(() => editor.close());

test('with no picture open, the panel asks for one and lists the vocabulary', async () => {
  await expect.poll(panel.text).toContain('25 of 34 pictures captioned');
  await expect.poll(panel.text).toContain('Open a picture or its caption file');
  await expect.poll(panel.terms).toEqual(expect.arrayContaining(['sun', 'sea', 'tall grass']));
});

test('the panel follows a picture, then a caption, and stays when another file is opened', async () => {
  await editor.workbench.openFile('sun-1.png');
  await expect.poll(panel.picture).toBe('sun-1.png');
  await expect.poll(panel.keywords).toEqual(['red', 'circle', 'sun']);

  await editor.workbench.openFile('sea-1.txt');
  await expect.poll(panel.keywords).toEqual(['blue', 'waves', 'sea']);

  await editor.workbench.openFile('notes.md');
  writeFileSync(join(editor.folder, 'sea-1.txt'), 'blue, sea\n');
  await expect.poll(panel.keywords).toEqual(['blue', 'sea']);
  expect(await panel.picture()).toBe('sea-1.png');
});

test('a suggestion shows the pictures behind it, and a click writes it to disk', async () => {
  await editor.workbench.openFile('sun-9.png');
  await expect.poll(panel.picture).toBe('sun-9.png');
  await expect
    .poll(async () => sorted((await panel.suggestions()).slice(0, 3)))
    .toEqual(['circle', 'red', 'sun']);

  await panel.button('Pictures behind sun').click();
  await expect
    .poll(() => panel.pictures('Pictures behind sun'))
    .toContainEqual(expect.stringMatching(/^sun-[1-8]/));
  await editor.screenshot('panel-suggestions');

  await panel.suggestion('sun').click();
  await expect.poll(panel.keywords).toEqual(['sun']);
  await expect.poll(() => onDisk('sun-9.txt')).toBe('sun');
  await expect.poll(panel.suggestions).not.toContain('sun');
});

test('keywords are added and removed by keyboard, which keeps its place', async () => {
  const [first, second] = await panel.suggestions();
  await panel.suggestion(first).focus();
  await editor.page.keyboard.press('ArrowDown');
  await editor.page.keyboard.press('Enter');
  await expect.poll(panel.keywords).toEqual(['sun', second]);
  await expect.poll(panel.focused).toMatch(/^Add .*% confidence/);

  await panel.button('Terms similar to sun').focus();
  await editor.page.keyboard.press('Delete');
  await expect.poll(panel.keywords).toEqual([second]);
  await expect.poll(panel.focused).toBe(`Terms similar to ${second}`);
  await expect.poll(() => onDisk('sun-9.txt')).toBe(second);
});

test('unsaved text is followed as it is typed, and takes additions without being saved', async () => {
  await editor.workbench.openFile('grass-1.txt');
  await editor.text.clear();
  await editor.text.type('green');
  await expect.poll(panel.keywords).toEqual(['green']);

  await panel.suggestion('stripes').click();
  await expect.poll(editor.text.text).toBe('green, stripes');
  await expect.poll(panel.keywords).toEqual(['green', 'stripes']);
  expect(onDisk('grass-1.txt')).toBe('green, stripes, tall grass');
  await editor.workbench.runCommand('File: Revert File');
  await expect.poll(panel.keywords).toEqual(['green', 'stripes', 'tall grass']);
});

test('similar terms lead from term to term and back, and to their pictures', async () => {
  await panel.button('Terms similar to green').click();
  await expect.poll(panel.term).toBe('green');
  await expect.poll(async () => sorted((await panel.terms()).slice(0, 2))).toEqual(['stripes', 'tall grass']);
  await expect.poll(panel.text).toContain('8 pictures');

  await panel.visit('tall grass');
  await expect.poll(panel.term).toBe('tall grass');
  await expect.poll(() => panel.pictures('Pictures with tall grass')).toHaveLength(8);
  await editor.screenshot('panel-terms');

  await panel.button('Back').click();
  await expect.poll(panel.term).toBe('green');
  await panel.button('Open grass-5.png').click();
  await expect.poll(panel.picture).toBe('grass-5.png');
  await expect.poll(editor.workbench.tabs).toContain('grass-5.png');
  expect(await panel.term()).toBe('green');
  await expect.poll(panel.focused).toBe('Open grass-5.png');
});

test('the search forgives a typo, and its term can be added to the picture', async () => {
  await panel.search.fill('zzzz');
  await expect.poll(panel.text).toContain('No term matches');
  await panel.search.fill('wvaes');
  await expect.poll(panel.terms).toEqual(['waves']);
  await panel.search.press('Enter');
  await expect.poll(panel.term).toBe('waves');

  await panel.button('Add waves to this picture').click();
  await expect.poll(() => onDisk('grass-5.txt')).toBe('green, stripes, tall grass, waves');
});

test('Show Similar Terms opens the hidden panel on the keyword under the cursor, or on the search', async () => {
  await editor.explorer.select('grass-2.txt');
  await editor.text.focus();
  await editor.workbench.runCommand('Captionwalk: Show Similar Terms');
  await expect.poll(panel.term).toBe('tall grass');

  await editor.screenshot('panel-from-cursor');

  await editor.workbench.openFile('notes.md');
  await editor.workbench.runCommand('Captionwalk: Show Similar Terms');
  await expect.poll(panel.focused).toBe('Search the vocabulary');
});

test('markup in keywords and file names shows as text', async () => {
  await editor.workbench.openFile('<i>odd.png');
  await expect.poll(panel.picture).toBe('<i>odd.png');
  await expect.poll(panel.keywords).toEqual(MARKUP);

  await panel.button('Terms similar to <b>bold</b>').click();
  await expect.poll(panel.term).toBe('<b>bold</b>');
  await expect.poll(panel.terms).toEqual(expect.arrayContaining(MARKUP.slice(1)));
  expect(await editor.webview.locator('b, i, a, .codicon-zap').count()).toBe(0);
});
