import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { drawPicture } from '../../fixtures/pictures';
import { type Editor, startEditor } from '../rig/editor';
import { collectionFolder, folderOf } from '../rig/folders';

let editor: Editor;

const ticked = async () => (await editor.quickPick.ticked()).sort();
const notified = async () => (await editor.workbench.notifications()).join('\n');

function keywordsOnDisk(name: string) {
  const path = join(editor.folder, name);
  return existsSync(path) ? readFileSync(path, 'utf8').trim().split(', ').sort() : undefined;
}

async function suggestFor(picture: string) {
  await editor.workbench.openFile(picture);
  await editor.workbench.runCommand('Captionwalk: Suggest Keywords');
  await expect.poll(editor.quickPick.title).toContain('Keywords for');
  await editor.page.locator('.quick-input-progress.active').waitFor({ state: 'detached' });
}

async function clickOnRow(text: string, button: string) {
  const row = editor.page.locator('.quick-input-list .monaco-list-row', { hasText: text });
  await row.hover();
  await row.getByRole('button', { name: button }).click();
}

async function pickFolderCommand(folder: string, command: string) {
  const item = (name: string) => editor.page.getByRole('menuitem', { name, exact: true });
  await editor.explorer.select(folder);
  await editor.page
    .locator('.explorer-folders-view')
    .getByText(folder, { exact: true })
    .click({ button: 'right' });
  await item('Captionwalk').hover();
  // A menu ignores the mouse button for its first 100 ms.
  await item(command).click({ delay: 150 });
}

describe('in a captioned folder', () => {
  beforeAll(async () => {
    const folder = await collectionFolder({
      'next/a.png': await drawPicture('sun', 31),
      'next/a.txt': 'ohwx',
      'next/b.png': await drawPicture('sun', 32),
    });
    editor = await startEditor(folder, { theme: 'dark' });
  });
  afterAll(() => editor.close());

  test('confident suggestions come ticked, and new ones leave the rows and ticks alone once the user has begun', async () => {
    await suggestFor('grass-9.png');
    await expect.poll(ticked).toEqual(['green', 'stripes', 'tall grass']);
    await editor.quickPick.untick('stripes');
    for (let n = 1; n <= 8; n++)
      writeFileSync(join(editor.folder, `grass-${n}.txt`), 'green, stripes, tall grass, lawn');
    await expect.poll(editor.quickPick.rows).toContain('lawn');
    expect((await editor.quickPick.rows()).slice(0, 3).sort()).toEqual(['green', 'stripes', 'tall grass']);
    expect(await ticked()).toEqual(['green', 'tall grass']);
    await editor.quickPick.accept();
    await expect.poll(() => keywordsOnDisk('grass-9.txt')).toEqual(['green', 'tall grass']);
  });

  test('a dismissed suggestion stays away from that picture until it is brought back', async () => {
    await suggestFor('sea-9.png');
    await expect.poll(ticked).toEqual(['blue', 'sea', 'waves']);
    await clickOnRow('waves', 'Dismiss for this item');
    await expect.poll(editor.quickPick.rows).not.toContain('waves');
    await editor.screenshot('dismissed-dark');
    await editor.quickPick.cancel();

    await suggestFor('sea-9.png');
    await expect.poll(ticked).toEqual(['blue', 'sea']);
    expect(await editor.quickPick.rows()).not.toContain('waves');
    await editor.page.getByRole('button', { name: 'Bring back the dismissed suggestions' }).click();
    await expect.poll(editor.quickPick.rows).toContain('waves');
    await editor.quickPick.cancel();
  });

  test('a row and a pattern go on the never-suggest list, and an entry comes off it', async () => {
    await suggestFor('sea-10.png');
    await clickOnRow('blue', 'Never suggest in this folder');
    await expect.poll(editor.quickPick.rows).not.toContain('blue');
    await expect.poll(notified).toContain('“blue” is no longer suggested in “pictures”');
    await editor.quickPick.cancel();

    await editor.workbench.runCommand('Captionwalk: Never Suggest…');
    await expect.poll(editor.quickPick.rows).toEqual(['blue']);
    await editor.quickPick.type('*es');
    await expect
      .poll(() => editor.quickPick.rowText('*es'))
      .toMatch(/matches (stripes and waves|waves and stripes)/);
    await editor.quickPick.accept();
    await expect.poll(async () => (await editor.quickPick.rows()).sort()).toEqual(['*es', 'blue']);
    await editor.screenshot('never-suggest-dark');
    await clickOnRow('blue', 'Remove from the list');
    await expect.poll(editor.quickPick.rows).toEqual(['*es']);
    await editor.quickPick.cancel();

    await suggestFor('sea-11.png');
    await expect.poll(ticked).toEqual(['blue', 'sea']);
    await editor.quickPick.cancel();
  });

  test('a folder of its own shares no keywords, until it is returned', async () => {
    await pickFolderCommand('next', 'Make Folder a Collection of Its Own');
    await expect.poll(notified).toContain('“next” is now a collection of its own');
    await suggestFor('next/b.png');
    await expect.poll(editor.quickPick.rows).toEqual(['ohwx']);
    await editor.quickPick.type('circ');
    await expect.poll(editor.quickPick.rows).toEqual(['circ']);
    await editor.quickPick.cancel();

    await editor.workbench.runCommand('Captionwalk: Return Folder to the Collection Around It');
    await editor.quickPick.choose('next');
    await expect.poll(notified).toContain('“next” shares its captions');
    await suggestFor('next/b.png');
    await expect.poll(editor.quickPick.rows).toContain('circle');
  });
});

describe('in a new set with no captions', () => {
  beforeAll(async () => {
    editor = await startEditor(folderOf({ 'a.png': await drawPicture('sea', 30) }), { theme: 'light' });
  });
  afterAll(() => editor.close());

  async function learnFrom(folder: string) {
    await editor.workbench.runCommand('Captionwalk: Learn From Folder…');
    await expect.poll(editor.quickPick.title).toContain('to learn from');
    await expect.poll(editor.quickPick.rows).toContain('pictures');
    await editor.page.locator('.quick-input-box input').fill(`${folder}/`);
    await expect.poll(editor.quickPick.rows).not.toContain('pictures');
    await editor.page.getByRole('button', { name: 'Learn', exact: true }).click();
  }

  test('a folder without captions has nothing to teach', async () => {
    await learnFrom(folderOf({ 'b.png': await drawPicture('sun', 1) }));
    await expect.poll(notified).toContain('Found no new captions');
  });

  test('an earlier set gives suggestions for the first picture, and is left as it was', async () => {
    const earlier = await collectionFolder({ 'broken.png': 'not a picture' });
    const files = readdirSync(earlier);
    await learnFrom(earlier);
    await expect.poll(notified).toContain('gained 24 captions');
    await suggestFor('a.png');
    await expect.poll(ticked).toEqual(['blue', 'sea', 'waves']);
    await editor.screenshot('learned-from-folder-light');
    await editor.quickPick.cancel();
    expect(await editor.workbench.problems()).toEqual([]);
    expect(readdirSync(earlier)).toEqual(files);
  });

  test('the suggestions go when the learning stops', async () => {
    await editor.workbench.runCommand('Captionwalk: Learn From Folder…');
    await expect.poll(editor.quickPick.title).toContain('learns from');
    await editor.screenshot('learning-from-light');
    await editor.page.getByText('Stop learning from pictures').click();
    await expect.poll(notified).toContain('no longer learns');
    await suggestFor('a.png');
    await editor.page.getByPlaceholder(/^No captions yet/).waitFor();
  });
});
