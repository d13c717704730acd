import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startCaptionServer } from '../../fixtures/caption-server';
import { drawPicture } from '../../fixtures/pictures';
import { type Editor, startEditor } from '../rig/editor';
import { folderOf } from '../rig/folders';

const SUN = 'A red sun hangs in the sky.';
const MINE = 'This is the view from our porch.';
let editor: Editor;
let server: Awaited<ReturnType<typeof startCaptionServer>>;

const captions = () =>
  Object.fromEntries(
    readdirSync(editor.folder)
      .filter((name) => name.endsWith('.txt'))
      .map((name) => [name, readFileSync(join(editor.folder, name), 'utf8').trim()]),
  );
const preview = async () =>
  (await editor.page.locator('.monaco-diff-editor .modified .view-lines').allInnerTexts())
    .join(' ')
    .replace(/\s+/g, ' ');

async function startWriting(): Promise<void> {
  await editor.workbench.runCommand('Captionwalk: Caption Folder…');
  await expect.poll(editor.quickPick.rows).toEqual(['Sentences', 'Keywords']);
  await editor.screenshot('caption-folder-kinds');
  await editor.quickPick.accept();
  await editor.page.getByText('The least confidence that a caption needs').first().waitFor();
  await editor.quickPick.type('1');
  await editor.quickPick.accept();
}

beforeAll(async () => {
  server = await startCaptionServer({ answer: [SUN, { text: 'A', hold: new Promise(() => {}) }] });
  const pictures = await Promise.all(
    [0, 1, 2].map(async (at) => [`${at}.png`, await drawPicture('sun', at)]),
  );
  editor = await startEditor(folderOf(Object.fromEntries(pictures)), {
    machineSettings: { 'captionwalk.captionServer': server.url },
  });
});
afterAll(async () => {
  await editor.close();
  server.close();
});

test('Caption Folder writes sentences, goes on after Cancel, and spares what was captioned meanwhile', async () => {
  await startWriting();
  await expect.poll(() => server.requests.length).toBe(3);
  await editor.screenshot('caption-folder-progress');
  await editor.workbench.clickNotificationButton('Cancel');
  await editor.page.getByText('Stopped after 1 of 3. Keep the 1 finished caption?').waitFor();
  await editor.screenshot('caption-folder-stopped');
  await editor.page.getByRole('button', { name: 'Not Now' }).click();

  server.script.answer = SUN;
  await startWriting();
  await expect.poll(preview).toMatch(/3 captions to change.*Of 3 captions, expect .* A red sun hangs/);
  expect(server.requests).toHaveLength(5);
  await editor.screenshot('caption-folder-preview');
  writeFileSync(join(editor.folder, '1.txt'), MINE);
  // The editor shows three notifications in 800 ms and hides any more. Nobody reads a preview so fast.
  await editor.page.waitForTimeout(1000);
  await editor.workbench.clickNotificationButton('Apply');
  await expect.poll(captions).toEqual({ '0.txt': SUN, '1.txt': MINE, '2.txt': SUN });

  await editor.workbench.clickNotificationButton('Undo');
  await expect.poll(captions).toEqual({ '1.txt': MINE });
});
