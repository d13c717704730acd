import { afterEach, expect, test } from 'vitest';
import { tinyWeights } from '../../fixtures/tiny-model';
import { type Editor, startEditor } from '../rig/editor';
import { collectionFolder, folderOf } from '../rig/folders';
import { userSettings } from '../rig/settings';

const settings = { 'captionwalk.offerModel': true };

let editor: Editor;
const notified = async () => (await editor.workbench.notifications()).join('\n');
const tooltip = () => editor.workbench.statusTooltip('24/33 captioned');

afterEach(() => editor.close());

test('both downloads are offered at once with their sizes and source, can be declined for good, and stay a command', async () => {
  editor = await startEditor(await collectionFolder(), { settings });
  await editor.workbench.openFile('sea-1.txt');
  await expect.poll(notified).toContain('88 MB, from huggingface.co');
  expect(await editor.workbench.notifications()).toEqual([
    expect.stringMatching(/picture model .* word model .*1,?5\d\d MB/),
  ]);
  await editor.screenshot('model-offer');
  await editor.workbench.clickNotificationButton('Never');
  await expect.poll(userSettings).toMatchObject({ 'captionwalk.offerModel': false });
  await expect.poll(editor.workbench.statusBar).toContain('24/33 captioned (offline features)');
  expect(await tooltip()).toContain('not downloaded');
  expect(await notified()).toBe('');

  await editor.workbench.runCommand('Captionwalk: Download Models…');
  await editor.workbench.clickNotificationButton('Download');
  await expect.poll(notified).toContain('could not be downloaded: HF_HUB_OFFLINE is set');
});

test('the quick preset asks for the small model alone', async () => {
  editor = await startEditor(await collectionFolder(), {
    settings: { ...settings, 'captionwalk.preset': 'quick' },
  });
  await editor.workbench.openFile('sea-1.txt');
  await expect.poll(notified).toContain('88 MB');
  expect(await notified()).not.toContain('word model');
});

test('a model from a folder shows in the status, and nothing is offered', async () => {
  const modelFolder = folderOf({ 'model.safetensors': Buffer.from(tinyWeights()) });
  const machineSettings = { 'captionwalk.modelFolder': modelFolder };
  editor = await startEditor(await collectionFolder(), { settings, machineSettings });
  await editor.workbench.openFile('sea-1.txt');
  await expect.poll(editor.workbench.statusBar).toContain('24/33 captioned');
  expect(await tooltip()).toContain('with the picture model');
  expect(await notified()).toBe('');
});
