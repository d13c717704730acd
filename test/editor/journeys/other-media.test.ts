import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { drawPicture } from '../../fixtures/pictures';
import { animals, shard } from '../../fixtures/shards';
import { type Editor, startEditor } from '../rig/editor';
import { folderOf } from '../rig/folders';
import { panelOf } from './panel.page';

let editor: Editor;

const onDisk = (name: string) => readFileSync(join(editor.folder, name), 'utf8');

async function addBySuggestion(file: string, keyword: string) {
  await editor.explorer.rightClick(file, 'Suggest Keywords');
  await expect.poll(() => editor.quickPick.rowText(keyword)).toContain('%');
  await editor.page.locator('.quick-input-progress.active').waitFor({ state: 'detached' });
  await editor.quickPick.tick(keyword);
  const rows = await editor.quickPick.rows();
  await editor.quickPick.accept();
  return rows;
}

describe('in a folder of documents', () => {
  const SUBJECTS = {
    baking: 'Knead the dough with flour and yeast, and bake the loaf in a hot oven.',
    sailing: 'Hoist the sail, watch the wind and the tide, and steer the boat into the harbour.',
  };
  beforeAll(async () => {
    const posts = Object.entries(SUBJECTS).flatMap(([tag, text]) =>
      [1, 2, 3, 4].map((day) => [
        `${tag}-${day}.md`,
        `---\ntags: [${tag}]\n---\n\n# Day ${day}\n\n${text}\n`,
      ]),
    );
    const folder = folderOf({
      ...Object.fromEntries(posts),
      'crossing.md':
        '---\ntitle: Crossing\n---\n\nThe wind filled the sail, and the boat left the harbour.\n',
      'rye.md': '# Rye\n\nThis loaf needs more yeast, and the dough a slow oven.\n',
    });
    const settings = { 'captionwalk.preTick': 1, 'captionwalk.offerModel': true };
    editor = await startEditor(folder, { theme: 'light', settings });
  });
  afterAll(() => editor.close());

  test('typing tags in the front matter starts the index and completes them', async () => {
    await editor.workbench.openFile('crossing.md');
    // Keys pressed before the extension has been activated would open no list.
    await editor.workbench.runCommand('Developer: Show Running Extensions');
    await editor.page.locator('.runtime-extensions-editor').getByText('Captionwalk').first().waitFor();
    await editor.workbench.openFile('crossing.md');
    await editor.text.press('ArrowDown');
    await editor.text.press('End');
    await editor.text.type('\ntags:');
    expect(await editor.page.locator('.statusbar-item[id^="captionwalk."]').count()).toBe(0);
    await editor.text.type(' [');
    await expect.poll(editor.workbench.statusBar).toContain('8/10 captioned');
    await editor.text.type('sai');
    await expect.poll(editor.text.suggestions).toEqual(['sai', 'sailing']);
    await editor.screenshot('front-matter');
    await editor.text.takeSuggestion('sailing');
    await editor.text.save();
    expect(onDisk('crossing.md')).toContain('tags: [sailing]');
    expect(await editor.workbench.notifications()).toEqual([]);
  });

  test('Suggest Keywords gives a document its first tag, and the panel follows', async () => {
    expect((await addBySuggestion('rye.md', 'baking'))[0]).toBe('baking');
    await expect.poll(() => onDisk('rye.md')).toMatch(/^---\ntags:.*baking.*---\n+# Rye\n/s);
    const panel = panelOf(editor);
    await panel.open();
    await expect.poll(panel.keywords).toEqual(['baking']);
    await editor.screenshot('document-panel');
  });

  test('a tag has a hover, and F2 renames it in every front matter and nowhere else', async () => {
    await editor.workbench.openFile('baking-1.md');
    await editor.text.focus();
    for (const key of ['ControlOrMeta+Home', 'ArrowDown', 'End', 'ArrowLeft', 'ArrowLeft'])
      await editor.text.press(key);
    await editor.workbench.runCommand('Show or Focus Hover');
    await editor.page.locator('.monaco-hover', { hasText: 'on 5 documents' }).waitFor();
    await editor.screenshot('front-matter-hover');
    await editor.text.press('Escape');
    await editor.text.press('F2');
    await editor.page.locator('.rename-box input:focus').fill('bread');
    await editor.text.press('Enter');
    await editor.page
      .locator('.editor-actions')
      .getByRole('button', { name: /^Apply/ })
      .click();
    await expect
      .poll(() => onDisk('baking-2.md'))
      .toBe(`---\ntags: [bread]\n---\n\n# Day 2\n\n${SUBJECTS.baking}\n`);
  });
});

describe('with two languages, and no ffmpeg', () => {
  beforeAll(async () => {
    const words = { sun: ['sun, red', 'Sonne, rot'], sea: ['sea, blue', 'Meer, blau'] };
    const files = { 'surf.mp4': 'undecoded', 'surf.en.txt': 'sea', 'surf.srt': '', 'gulls.mp3': 'undecoded' };
    for (const [family, [en, de]] of Object.entries(words)) {
      for (const variant of [1, 2, 3, 4]) {
        files[`${family}-${variant}.png`] = await drawPicture(family, variant);
        files[`${family}-${variant}.en.txt`] = en;
        files[`${family}-${variant}.de.txt`] = variant < 4 ? de : '';
      }
    }
    editor = await startEditor(folderOf(files), {
      settings: { 'captionwalk.preTick': 1 },
      machineSettings: { 'captionwalk.ffmpeg': 'no-such-ffmpeg' },
    });
  });
  afterAll(() => editor.close());

  test('one notification says what is missing', async () => {
    await editor.workbench.openFile('sea-4.de.txt');
    await expect.poll(() => editor.workbench.statusTooltip('captioned')).toContain('ffmpeg for 2 files');
    await expect.poll(editor.workbench.notifications).toEqual([expect.stringContaining('needs ffmpeg')]);
    await editor.screenshot('missing-ffmpeg');
  });

  test('completion and Suggest Keywords keep to the language of the file', async () => {
    await editor.workbench.openFile('sea-4.de.txt');
    await editor.text.type('bl');
    await expect.poll(editor.text.suggestions).toEqual(['blau']);
    await editor.text.press('Tab');
    await editor.text.save();
    await editor.workbench.runCommand('Captionwalk: Suggest Keywords');
    await expect.poll(() => editor.quickPick.rowText('Meer')).toContain('%');
    expect((await editor.quickPick.rows()).sort()).toEqual(['Meer', 'Sonne', 'rot']);
    await editor.quickPick.tick('Meer');
    await editor.screenshot('two-languages');
    await editor.quickPick.accept();
    await expect.poll(() => onDisk('sea-4.de.txt').trim()).toBe('blau, Meer');
    expect(onDisk('sea-4.en.txt')).toBe('sea, blue');
  });

  test('Next Caption stays in the language', async () => {
    await editor.workbench.openFile('sun-1.de.txt');
    await editor.workbench.runCommand('Captionwalk: Next Caption');
    await expect.poll(editor.workbench.tabs).toContain('sun-2.de.txt');
  });

  test('the notification leads to the setting', async () => {
    await editor.workbench.runCommand('Notifications: Show Notifications');
    await editor.page.locator('.notifications-center').getByRole('button', { name: 'Open Setting' }).click();
    await editor.page.locator('.setting-item-contents[data-key="captionwalk.ffmpeg"]').waitFor();
  });
});

describe('with vectors made elsewhere', () => {
  beforeAll(async () => {
    const { files, vectors } = animals();
    editor = await startEditor(folderOf({ ...files, ...shard('embeddings/all', vectors) }), {
      settings: { 'captionwalk.preTick': 1, 'captionwalk.vectors': 'embeddings' },
    });
  });
  afterAll(() => editor.close());

  test('Suggest Keywords goes by them, for files that could not be decoded', async () => {
    await editor.workbench.openFile('0.txt');
    await expect.poll(editor.workbench.statusBar).toContain('18/21 captioned');
    await editor.workbench.openFile('19.png');
    await editor.workbench.runCommand('Captionwalk: Suggest Keywords');
    await expect.poll(async () => (await editor.quickPick.rows())[0]).toBe('dog');
    await editor.screenshot('imported-vectors');
  });
});
