import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { drawPicture } from '../../fixtures/pictures';
import { type Editor, startEditor } from '../rig/editor';
import { folderOf } from '../rig/folders';
import { userSettings } from '../rig/settings';

let editor: Editor;
const onDisk = (path: string) =>
  existsSync(join(editor.folder, path)) ? readFileSync(join(editor.folder, path), 'utf8') : undefined;

beforeAll(async () => {
  const folder = folderOf({ 'a.png': await drawPicture('sun', 1) });
  editor = await startEditor(folder, { settings: { 'captionwalk.newCaptions': 'ask' } });
});
afterAll(() => editor.close());

test('the first caption asks where it goes, and XMP is explained before it is written', async () => {
  await editor.workbench.runCommand('Captionwalk: Edit Captions…');
  await expect.poll(editor.quickPick.title).toContain('Edit which');
  await editor.quickPick.accept();
  await editor.quickPick.choose('Add Keywords…');
  await expect.poll(editor.quickPick.title).toBe('Add keywords');
  await editor.quickPick.type('dawn, red');
  await expect.poll(editor.quickPick.rows).toEqual(['red']);
  await editor.quickPick.accept();
  await editor.quickPick.choose('photo.xmp');
  await editor.workbench.clickNotificationButton('Apply');

  const dialog = editor.page.getByRole('dialog').filter({ hasText: 'darktable' });
  await dialog.waitFor();
  expect(onDisk('a.xmp')).toBeUndefined();
  await dialog.getByRole('button', { name: 'Write XMP' }).click();
  await expect.poll(() => onDisk('a.xmp')).toContain('<rdf:li>dawn</rdf:li>');
  expect(userSettings()['captionwalk.explainXmp']).toBe(false);
});

test('Export Captions writes the chosen format', async () => {
  await editor.workbench.runCommand('Captionwalk: Export Captions…');
  await expect.poll(editor.quickPick.title).toContain('Export which');
  await editor.quickPick.accept();
  await editor.quickPick.choose('Hugging Face JSONL');
  await expect.poll(editor.quickPick.rows).toContain('a.png');
  await editor.quickPick.accept();
  await expect.poll(() => onDisk('metadata.jsonl')).toContain('dawn');
});
