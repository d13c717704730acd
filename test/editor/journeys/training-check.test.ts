import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { mockCaptionServer } from '../../fixtures/caption-server';
import { drawPicture } from '../../fixtures/pictures';
import { expectAccessible } from '../rig/accessibility';
import { startEditor } from '../rig/editor';
import { folderOf } from '../rig/folders';
import { workbenchPage } from '../rig/workbench-page';

const CUT = 'A yellow sun hangs in a red sky. It is as round as a';

test('a cut-off caption is finished from its picture, and a stray name is put right', async () => {
  const server = await mockCaptionServer('ball.');
  const folder = folderOf({
    'sun.png': await drawPicture('sun', 1),
    'sun.txt': `${CUT}\n`,
    'sea.png': await drawPicture('sea', 1),
    'sea.png.txt': 'Blue waves roll in, one after another, under a pale sky.',
  });
  const read = (path: string) => readFileSync(join(folder, path), 'utf8');
  const editor = await startEditor(folder, { machineSettings: { 'captionwalk.captionServer': server.url } });
  onTestFinished(editor.close);
  const page = workbenchPage(editor);
  const kind = (title: string) => page.button(new RegExp(`^${title} \\d+$`));

  await page.open('Audit');
  await editor.workbench.runCommand('Captionwalk: Check for Training');
  await kind('Cut off').click();
  await editor.webview.getByText('caption_extension = ".txt"').waitFor();
  await expectAccessible(editor);
  await editor.screenshot('training-check-dark');

  await kind('Captions a trainer misses').click();
  await page.button('Rename to sea.txt').click();
  await kind('Captions a trainer misses').waitFor({ state: 'hidden' });
  await page.button('Finish from the Picture…').click();
  await editor.workbench.clickNotificationButton('Apply');
  await expect.poll(() => read('sun.txt')).toBe(`${CUT} ball.\n`);
  expect(read('sea.txt')).toContain('Blue waves');
  await editor.webview.getByText('Nothing to review.').waitFor();
});
