/** Nothing that was typed is lost: by completion, in a new caption, or in the two Suggest commands. */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type Editor, startEditor } from '../rig/editor';
import { collectionFolder } from '../rig/folders';
import { panelOf } from './panel.page';

let editor: Editor;
const at = (path: string) => join(editor.folder, path);
const saved = (path: string) => (existsSync(at(path)) ? readFileSync(at(path), 'utf8').trim() : undefined);
const input = () => editor.page.locator('.quick-input-box input');
const typingIn = (name: string) =>
  editor.page.locator(`.monaco-editor[data-uri$="/${name}"]:focus-within`).waitFor();

beforeAll(async () => {
  const folder = await collectionFolder({
    'sea-1.txt': 'blue, sea\n',
    'sea-2.txt': 'people, man\n',
    'sun-1.txt': 'red, circle\nA yellow sun hangs in a red sky.\n',
    'trip.md': '# A trip\n\nWe left early.\n',
  });
  editor = await startEditor(folder, { settings: { 'editor.suggest.insertMode': 'replace' } });
});
afterAll(() => editor.close());

describe('a new caption', () => {
  let name: string;
  const picture = () => name.replace('.txt', '.png');

  test('is opened by Next Uncaptioned with no tab open, and makes no file while it is blank', async () => {
    await editor.workbench.runCommand('Captionwalk: Next Uncaptioned');
    await expect
      .poll(editor.workbench.tabs)
      .toEqual([expect.stringMatching(/\.txt$/), expect.stringMatching(/\.png$/)]);
    [name] = await editor.workbench.tabs();
    await typingIn(name);
    const tab = await editor.page.locator('.tab.dirty').elementHandle();
    await editor.text.press('ControlOrMeta+s');
    // The tab is replaced by that of the saved file, and then by a new one.
    await expect
      .poll(() => tab?.evaluate((element) => !element.isConnected || !element.matches('.dirty')))
      .toBe(true);
    await expect.poll(() => saved(name)).toBeUndefined();
    await expect.poll(editor.workbench.tabs).toEqual([name, picture()]);
    await editor.page.locator('.monaco-editor[data-uri^="untitled:"]:focus-within').waitFor();
    expect(saved(name)).toBeUndefined();
  });

  test('is what the panel shows and edits', async () => {
    const panel = panelOf(editor);
    await editor.text.type('dawn, mist');
    await panel.open();
    await expect.poll(panel.picture).toBe(picture());
    await expect.poll(panel.keywords).toEqual(['dawn', 'mist']);
    await panel.suggestion('green').click();
    await expect.poll(editor.text.text).toContain('dawn, mist, green');
    await panel.button(/^Remove mist/).click();
    await expect.poll(panel.keywords).toEqual(['dawn', 'green']);
    await editor.screenshot('typing-new-caption');
    expect(saved(name)).toBeUndefined();
  });

  test('gets all that is typed into Suggest Keywords', async () => {
    await editor.workbench.runCommand('Captionwalk: Suggest Keywords');
    await expect.poll(editor.quickPick.title).toBe(`Keywords for ${name}`);
    await editor.quickPick.type('outdoors, sunny');
    await editor.quickPick.accept();
    await expect.poll(() => input().inputValue()).toBe('');
    await editor.quickPick.accept();
    await expect.poll(editor.text.text).toContain('outdoors, sunny');
    expect(saved(name)).toBeUndefined();
  });

  test('gets the sentence from Suggest Caption', async () => {
    await editor.workbench.runCommand('Captionwalk: Suggest Caption');
    await expect.poll(editor.quickPick.title).toBe(`Caption for ${picture()}`);
    await editor.quickPick.choose('Write My Own');
    await editor.page.getByText('Edit the sentence').waitFor();
    await input().fill('Tall grass grows in a field.');
    await editor.quickPick.accept();
    await expect.poll(panelOf(editor).text).toContain('Tall grass grows in a field.');
    await expect.poll(editor.workbench.tabs).toEqual([name, picture()]);
    expect(saved(name)).toBeUndefined();
  });

  test('is saved by a step from its picture', async () => {
    await editor.page.locator('.tab', { hasText: picture() }).click();
    await editor.workbench.runCommand('Captionwalk: Next Caption');
    await expect.poll(() => saved(name)).toMatch(/dawn.*outdoors, sunny.*Tall grass grows in a field\./s);
    await expect.poll(editor.workbench.tabs).toEqual(['grass-10.txt', 'grass-10.png']);
    await typingIn('grass-10.txt');
    await editor.screenshot('typing-stepped');
  });
});

describe('completion', () => {
  const first = async () => (await editor.text.suggestions())[0];

  test('a comma and Tab at the start of a caption add a keyword before the first', async () => {
    await editor.workbench.openFile('sea-1.txt');
    await expect.poll(editor.workbench.statusBar).toContain('Caption');
    await editor.text.type(',');
    await expect.poll(first).toBe('waves');
    await editor.text.press('Tab');
    await expect.poll(editor.text.text).toBe('waves, blue, sea\n');
    await editor.text.save();
  });

  test('a keyword after the cursor stays', async () => {
    await editor.workbench.openFile('sea-2.txt');
    await expect.poll(editor.workbench.statusBar).toContain('Caption');
    await editor.text.type('portrait, ');
    await expect.poll(first).toBeOneOf(['blue', 'sea', 'waves']);
    await editor.screenshot('typing-before-keyword');
    await editor.text.press('Tab');
    await expect.poll(editor.text.text).toMatch(/^portrait, \w+, people, man\n$/);
  });

  test('ghost text before a keyword brings its separator', async () => {
    await editor.text.type('stri');
    // The list may have opened too, and Tab would take its row.
    await editor.workbench.runCommand('Trigger Inline Suggestion');
    await expect.poll(editor.text.ghostText).toBe('pes, ');
    await editor.text.press('Tab');
    // The next ghost text may wrap the line on the screen, so the whole caption is read from its file.
    await expect.poll(editor.text.text).toContain('stripes, ');
    await editor.text.save();
    expect(saved('sea-2.txt')).toMatch(/^portrait, \w+, stripes, people, man$/);
  });
});

test('a refused sentence comes back in its box, with the reason', async () => {
  const sentence = 'Two horses, one brown';
  await editor.workbench.openFile('sun-2.png');
  await editor.workbench.runCommand('Captionwalk: Suggest Caption');
  await editor.quickPick.choose('Write My Own');
  await editor.page.getByText('Edit the sentence').waitFor();
  await input().fill(sentence);
  const caption = readFileSync(at('sun-2.txt'));
  writeFileSync(at('sun-2.txt'), Buffer.from([0x72, 0, 1, 2, 0xff, 0, 0, 3]));
  await editor.quickPick.accept();
  await editor.page.locator('.quick-input-message').getByText('Not saved.').waitFor();
  expect(await input().inputValue()).toBe(sentence);
  await editor.screenshot('typing-refused');
  writeFileSync(at('sun-2.txt'), caption);
  await expect
    .poll(
      async () => {
        // The picture's preview may have taken the keyboard, and the box goes once the sentence is saved.
        await input()
          .press('Enter', { timeout: 500 })
          .catch(() => {});
        return saved('sun-2.txt');
      },
      { interval: 1000 },
    )
    .toContain(sentence);
});

test('Suggest Keywords says why a page among pictures has no suggestions', async () => {
  await editor.workbench.openFile('trip.md');
  await editor.workbench.runCommand('Captionwalk: Suggest Keywords');
  await expect
    .poll(editor.workbench.notifications)
    .toContainEqual(expect.stringContaining('pages count once two of them'));
  expect(String(await editor.workbench.notifications())).not.toContain('captionwalk.include');
});
