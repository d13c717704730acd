import { readdirSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { drawPicture } from '../../fixtures/pictures';
import { type Editor, startEditor } from '../rig/editor';
import { folderOf } from '../rig/folders';

let editor: Editor;
const names = () => readdirSync(editor.folder).sort();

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
