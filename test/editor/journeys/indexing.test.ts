import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { drawPicture } from '../../fixtures/pictures';
import { type Editor, startEditor } from '../rig/editor';
import { collectionFolder, folderOf } from '../rig/folders';

/** Enough that indexing is still going when the status item is clicked. */
const MORE_PICTURES = 200;

let editor: Editor;
let obstacle: string;
const statusBar = async () => (await editor.workbench.statusBar()).join('\n');

beforeAll(async () => {
  const more: Record<string, Buffer> = {};
  for (let n = 0; n < MORE_PICTURES; n++) more[`more/${n}.png`] = await drawPicture('sun', 20 + n);
  obstacle = join(folderOf({ file: '' }), 'file');
  const machineSettings = { 'captionwalk.store': join(obstacle, 'store') };
  editor = await startEditor(await collectionFolder(more), { machineSettings });
});
afterAll(() => editor.close());

test('the status item retries a failed start, pauses and resumes', async () => {
  await editor.workbench.openFile('sea-1.txt');
  await expect.poll(statusBar).toContain('Captionwalk stopped');
  rmSync(obstacle);
  await editor.workbench.clickStatusItem('Captionwalk stopped');
  await editor.workbench.clickStatusItem('Indexing pictures');
  await expect.poll(statusBar).toContain('Indexing paused');

  await editor.text.focus();
  await editor.text.type(', stri');
  await expect.poll(editor.text.suggestions).toContain('stripes');

  await editor.workbench.clickStatusItem('Indexing paused');
  await expect.poll(statusBar, { timeout: 120_000 }).toContain(`24/${33 + MORE_PICTURES} captioned`);
});
