import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { drawPicture } from '../../fixtures/pictures';
import { type Editor, startEditor } from '../rig/editor';
import { folderOf } from '../rig/folders';
import { workbenchPage } from '../rig/workbench-page';

const CAPTIONS = {
  a: 'A yellow sun hangs in a red sky, low over the hills. Nothing else is there.',
  b: 'blue, waves\r\nThe sea is calm under a pale sky.\r\nBREAK\r\nhorizon\r\n',
  c: 'green, stripes\n',
};

let editor: Editor;
let page: ReturnType<typeof workbenchPage>;
const onDisk = (path: string) =>
  existsSync(join(editor.folder, path)) ? readFileSync(join(editor.folder, path), 'utf8') : '';
const preview = async () =>
  (await editor.page.locator('.monaco-diff-editor .modified .view-lines').first().innerText()).replace(
    /\s+/g,
    ' ',
  );
const firstExported = () => JSON.parse(onDisk('metadata.jsonl').split('\n')[0] || '{}').text;

async function runOnAll(command: string, choice: string) {
  await editor.workbench.runCommand(`Captionwalk: ${command}`);
  await expect.poll(editor.quickPick.title).toContain('which captions');
  await editor.quickPick.accept();
  await editor.quickPick.choose(choice);
}

async function exportTable() {
  await runOnAll('Export Captions…', 'Hugging Face JSONL');
  await expect.poll(editor.quickPick.rows).toContain('a.png');
  await editor.quickPick.accept();
}

beforeAll(async () => {
  editor = await startEditor(
    folderOf({
      'a.png': await drawPicture('sun', 1),
      'b.png': await drawPicture('sea', 1),
      'c.png': await drawPicture('grass', 1),
      ...Object.fromEntries(Object.entries(CAPTIONS).map(([stem, text]) => [`${stem}.txt`, text])),
    }),
  );
  page = workbenchPage(editor);
  await page.open('Caption');
});
afterAll(() => editor.close());
beforeEach(() => editor.workbench.runCommand('Notifications: Clear All Notifications'));

test('a trigger word goes before the old text, as the preview shows', async () => {
  await runOnAll('Edit Captions…', 'Put a Trigger Word First…');
  await expect.poll(editor.quickPick.title).toBe('Put first');
  await editor.quickPick.type('ohwx');
  await editor.quickPick.accept();
  await expect.poll(preview).toContain('ohwx, A yellow sun');
  await editor.screenshot('prose-preview');
  expect(onDisk('a.txt')).toBe(CAPTIONS.a);

  await editor.workbench.clickNotificationButton('Apply');
  for (const [stem, text] of Object.entries(CAPTIONS))
    await expect.poll(() => onDisk(`${stem}.txt`)).toBe(`ohwx, ${text}`);
});

test('the Caption view shows a mixed caption as it is written', async () => {
  await page.open('Gallery');
  await page.cell('b.png').click();
  await page.show('Caption');
  const written = page.view('Caption').getByTitle('The caption as it is written');
  await expect
    .poll(async () => (await written.innerText()).split(/\r?\n/))
    .toEqual(['ohwx, blue, waves', 'The sea is calm under a pale sky.', 'BREAK', 'horizon']);
  await editor.screenshot('prose-as-written');
});

test('Remove Keywords offers keywords, and no words of sentences', async () => {
  await runOnAll('Edit Captions…', 'Remove Keywords…');
  await expect
    .poll(async () => (await editor.quickPick.rows()).sort())
    .toEqual(['blue', 'green', 'horizon', 'ohwx', 'stripes', 'waves']);
  await editor.quickPick.cancel();
});

test('a second export into the folder has the corrected caption, and is undone', async () => {
  await exportTable();
  await expect.poll(firstExported).toBe(`ohwx, ${CAPTIONS.a}`);

  const corrected = 'ohwx, An orange sun sets.';
  writeFileSync(join(editor.folder, 'a.txt'), corrected);
  await page.show('Gallery');
  await page.cell('a.png').click();
  await page.show('Caption');
  await page.view('Caption').getByTitle('The caption as it is written').getByText(corrected).waitFor();
  await exportTable();
  await editor.page.getByText(/already exists/).waitFor();
  await editor.quickPick.accept();
  await expect.poll(firstExported).toBe(corrected);

  await editor.workbench.runCommand('Captionwalk: Undo Last Caption Change');
  await expect.poll(firstExported).toBe(`ohwx, ${CAPTIONS.a}`);
  expect(onDisk('a.txt')).toBe(corrected);
});
