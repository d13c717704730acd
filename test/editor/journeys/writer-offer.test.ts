import { expect, onTestFinished, test } from 'vitest';
import { startEditor } from '../rig/editor';
import { collectionFolder } from '../rig/folders';

test('the writing model is offered with its size when a sentence is asked for, until it is put off', async () => {
  const editor = await startEditor(await collectionFolder(), {
    settings: { 'captionwalk.offerModel': true },
  });
  onTestFinished(() => editor.close());
  const notified = async () => (await editor.workbench.notifications()).join('\n');
  const dialog = editor.page.getByRole('dialog').filter({ hasText: /writing model .*1,?019 MB/ });
  const remark = editor.page.locator('.quick-input-widget').getByText('has not been downloaded').first();
  async function suggestCaption(answer?: string) {
    await editor.explorer.rightClick('sun-9.png', 'Suggest Caption');
    if (answer) await dialog.getByRole('button', { name: answer, exact: true }).click();
    if (answer === 'Download')
      await expect.poll(notified).toContain('The writing model could not be downloaded: HF_HUB_OFFLINE');
    await remark.waitFor();
    await editor.page.locator('.quick-input-widget input[type=text]').press('Escape');
    await remark.waitFor({ state: 'hidden' });
  }
  await suggestCaption('Download');
  await suggestCaption('Not Now');
  await suggestCaption();
});
