import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { type Editor, startEditor } from '../rig/editor';
import { collectionFolder } from '../rig/folders';

const AWKWARD = '$(zap) <b>$1</b>';
let editor: Editor;

const first = async () => (await editor.text.suggestions())[0]?.replaceAll('\u2060', '');

async function openCaption(theme: 'light' | 'dark') {
  const folder = await collectionFolder({
    'sea-9.txt': '',
    'sun-1.txt': `red, circle, sun, ${AWKWARD}\n`,
    'notes.txt': '',
  });
  editor = await startEditor(folder, { theme });
  await editor.workbench.openFile('sea-9.txt');
  await editor.page.getByText('24/33 captioned').waitFor();
}

async function showEvidence(theme: string) {
  await editor.text.type('blue, wa');
  await expect.poll(first).toBe('waves');
  await editor.text.press('ArrowDown');
  await editor.text.openSuggestions();
  await expect.poll(() => editor.text.suggestionDetails.locator('img').count()).toBe(3);
  expect(await editor.text.suggestionDetails.textContent()).toMatch(/Learned from sea-\d\.png/);
  await editor.screenshot(`completion-evidence-${theme}`);
}

describe('in a dark theme', () => {
  beforeAll(() => openCaption('dark'));
  afterAll(() => editor.close());
  beforeEach(async () => {
    await editor.text.press('Escape');
    await editor.text.clear();
  });

  test('a comma opens the list, and Tab takes its first keyword', async () => {
    await editor.text.type('blue, sea,');
    await expect.poll(first).toBe('waves');
    expect(await editor.text.suggestions()).not.toContain('blue');
    await editor.screenshot('completion-dark');
    await editor.text.press('Tab');
    await expect.poll(editor.text.text).toBe('blue, sea, waves');
    await editor.text.save();
    expect(readFileSync(join(editor.folder, 'sea-9.txt'), 'utf8')).toBe('blue, sea, waves');
  });

  test('the list opens after a wide comma, and stays open after a space', async () => {
    await editor.text.type('blue，sea，');
    await expect.poll(first).toBe('waves');
    await editor.text.clear();
    await editor.text.type('blue, sea, ');
    await expect.poll(first).toBe('waves');
  });

  test('a typo finds its keyword, and Enter takes a row that was moved to', async () => {
    await editor.text.type('blue, wvaes');
    await expect.poll(first).toBe('waves');
    await editor.text.press('ArrowDown');
    await editor.text.press('Enter');
    await expect.poll(editor.text.text).toBe('blue, waves');
  });

  test('ghost text offers the next keyword, and Tab takes it', async () => {
    await editor.text.type('blue, sea, ');
    await expect.poll(editor.text.ghostText).toBe('waves');
    await editor.text.press('Escape');
    await expect.poll(editor.text.suggestions).toEqual([]);
    await expect.poll(editor.text.ghostText).toBe('waves');
    await editor.text.press('Tab');
    await expect.poll(editor.text.text).toBe('blue, sea, waves');
  });

  test.each([
    ['Comma', 'wave,'],
    ['Space', 'wave '],
    ['Enter', 'wave\n'],
  ])('a new word followed by %s stays as typed', async (key, text) => {
    await editor.text.type('wave');
    await expect.poll(first).toBe('waves');
    await editor.text.press(key);
    await expect.poll(editor.text.text).toBe(text);
  });

  test('a keyword that looks like an icon, markup or a snippet stays text', async () => {
    await editor.text.type('$(za');
    await expect.poll(first).toBe(AWKWARD);
    await editor.text.press('Tab');
    await expect.poll(editor.text.text).toBe(AWKWARD);
  });

  test('a suggestion shows the pictures behind it', () => showEvidence('dark'));

  test('another text file gets no keywords', async () => {
    await editor.workbench.openFile('notes.txt');
    await editor.text.type('blue, ');
    await editor.text.openSuggestions();
    await editor.page.locator('.suggest-widget.visible').waitFor();
    expect(await editor.text.suggestions()).not.toContain('stripes');
    expect(await editor.workbench.statusBar()).toContain('Plain Text');
  });
});

describe('in a light theme', () => {
  beforeAll(() => openCaption('light'));
  afterAll(() => editor.close());

  test('a suggestion shows the pictures behind it', () => showEvidence('light'));
});
