import { copyFileSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { drawPicture } from '../../fixtures/pictures';
import { type Editor, startEditor } from '../rig/editor';
import { folderOf } from '../rig/folders';

let editor: Editor;
const names = () => readdirSync(editor.folder).sort();
const captions = () =>
  Object.fromEntries(
    names()
      .filter((name) => name.endsWith('.txt'))
      .map((name) => [name, readFileSync(join(editor.folder, name), 'utf8')]),
  );

beforeAll(async () => {
  const picture = await drawPicture('sun', 1);
  editor = await startEditor(folderOf({ 'a.jpg': picture, 'a.nef': picture, 'a.txt': 'red, sun\n' }), {
    settings: { 'explorer.confirmUndo': 'light' },
  });
  // The editor first has to find that the folder has pictures.
  await editor.workbench.runCommand('Developer: Show Running Extensions');
  await editor.page.locator('.runtime-extensions-editor').getByText('Captionwalk').first().waitFor();
});
afterAll(() => editor.close());

test('a rename takes the sidecar and the RAW twin along, and the Explorer’s undo takes all back', async () => {
  await editor.explorer.rename('a.jpg', 'dawn');
  await editor.page.getByRole('dialog').getByRole('button', { name: 'OK' }).click();
  await expect.poll(names).toEqual(['dawn.jpg', 'dawn.nef', 'dawn.txt']);

  await expect.poll(editor.explorer.rows).toContain('dawn.jpg');
  await editor.workbench.runCommand('File: Focus on Files Explorer');
  await editor.text.press('ControlOrMeta+z');
  await expect.poll(names).toEqual(['a.jpg', 'a.nef', 'a.txt']);
});

test('a rename onto a stray sidecar keeps both captions, and offers the other', async () => {
  writeFileSync(join(editor.folder, 'dusk.txt'), 'stray, moon\n');
  await expect.poll(editor.explorer.rows).toContain('dusk.txt');
  await editor.explorer.rename('a.jpg', 'dusk');
  await editor.page.getByRole('dialog').getByRole('button', { name: 'OK' }).click();
  await expect.poll(captions).toEqual({ 'dusk.txt': 'red, sun\n', 'dusk (stray).txt': 'stray, moon\n' });

  const other = editor.page.getByRole('button', { name: 'Use the Other Caption' });
  await other.waitFor();
  await editor.screenshot('stray-sidecar');
  await other.click();
  await expect.poll(captions).toEqual({ 'a.txt': 'red, sun\n', 'dusk.txt': 'stray, moon\n' });
});

test('a caption link that leads out of the folder is a problem, whose quick fix allows it', async () => {
  const outside = folderOf({ 'private.txt': 'red, moon\n' });
  copyFileSync(join(editor.folder, 'dusk.jpg'), join(editor.folder, 'linked.jpg'));
  symlinkSync(join(outside, 'private.txt'), join(editor.folder, 'linked.txt'));
  await editor.workbench.openFile('linked.txt');
  await editor.workbench.runCommand('Problems: Focus on Problems View');
  const problem = editor.page.locator('.markers-panel').getByText('symbolic link leads to this file');
  await problem.click();
  // The editor ignores the key while it fetches a problem's fixes, and closes the menu if it fetches them again.
  const fix = editor.page.getByText('Follow Caption Links in This Folder');
  const done = editor.page.getByText('are now followed wherever they lead').first();
  const chooseFix = async () => {
    if (await done.isVisible()) return true;
    const keys = (await fix.isVisible()) ? ['ArrowDown', 'Enter'] : ['ControlOrMeta+.'];
    for (const key of keys) await editor.page.keyboard.press(key);
    return false;
  };
  await expect.poll(chooseFix, { interval: 1000 }).toBe(true);
  await problem.waitFor({ state: 'detached' });
});
