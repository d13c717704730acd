import { expect, onTestFinished, test } from 'vitest';
import { mockCaptionServer } from '../../fixtures/caption-server';
import { drawPicture } from '../../fixtures/pictures';
import { startEditor } from '../rig/editor';
import { folderOf } from '../rig/folders';

const SENTENCE = 'A yellow sun hangs in a red sky.';

test("the machine's caption server writes once its key is set, and the workspace's is never called", async () => {
  const mine = await mockCaptionServer({ answer: SENTENCE, key: 'open-sesame' });
  const theirs = await mockCaptionServer('This came from the workspace.');
  const folder = folderOf({
    'sun.png': await drawPicture('sun', 1),
    'sun.txt': '',
    '.vscode/settings.json': JSON.stringify({
      'captionwalk.captionServer': theirs.url,
      'captionwalk.captionServerModel': 'another',
    }),
  });
  const editor = await startEditor(folder, { machineSettings: { 'captionwalk.captionServer': mine.url } });
  onTestFinished(editor.close);
  const { workbench, quickPick } = editor;
  const notified = async () => (await workbench.notifications()).join('\n');
  const firstRow = async () => (await quickPick.rows())[0];
  async function suggestCaption() {
    await workbench.openFile('sun.txt');
    await workbench.runCommand('Captionwalk: Suggest Caption');
  }

  await suggestCaption();
  await expect.poll(firstRow).toContain('needs a key');
  await quickPick.cancel();
  await workbench.clickNotificationButton('Set Key');
  await expect.poll(quickPick.title).toBe(`Key for ${new URL(mine.url).host}`);
  await editor.page.locator('.quick-input-box input[type=password]').fill('open-sesame');
  await quickPick.accept();
  await expect.poll(notified).toContain('Saved the key');

  await suggestCaption();
  await expect.poll(firstRow).toBe(SENTENCE);
  await quickPick.cancel();

  await workbench.runCommand('Captionwalk: Forget Caption Server Key and Consent');
  await expect.poll(notified).toContain('Forgot the key');
  await suggestCaption();
  await expect.poll(firstRow).toContain('needs a key');
  expect(theirs.requests).toEqual([]);
});
