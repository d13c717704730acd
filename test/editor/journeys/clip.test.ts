import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { expectAccessible } from '../rig/accessibility';
import { type Editor, startEditor } from '../rig/editor';
import { playerOf } from '../rig/player';
import { clipFolder, PART_SECONDS } from './media.files';
import { panelOf } from './panel.page';

describe.skipIf(spawnSync('ffmpeg', ['-version']).status !== 0)('with ffmpeg', () => {
  let editor: Editor;
  let panel: ReturnType<typeof panelOf>;
  let player: ReturnType<typeof playerOf>;

  beforeAll(async () => {
    editor = await startEditor(clipFolder(), { theme: 'light' });
    panel = panelOf(editor);
    player = playerOf(editor);
    await panel.open();
  });
  afterAll(() => editor.close());

  test('a clip shows as a strip of frames, and a suggestion points to its moment', async () => {
    await expect.poll(panel.text, { timeout: 120_000 }).toContain('12 of 13 clips captioned');
    await editor.workbench.openFile('bars-cells-new.mp4');
    await expect.poll(player.trackImages).toBeGreaterThan(1);
    await panel.suggestion('bars').hover();
    await expect.poll(player.lit).toBeLessThan(PART_SECONDS);
    const early = await player.frame();
    await panel.suggestion('cells').hover();
    await expect.poll(player.lit).toBeGreaterThan(PART_SECONDS);
    await expect.poll(player.frame).not.toBe(early);
    await editor.screenshot('clip-panel');
    await expectAccessible(editor);
  });

  test('the moment plays with its sound, and a click writes the keyword', async () => {
    const heard = await player.overhear();
    await panel.button('Play the moment behind cells').click();
    await expect.poll(heard).toHaveLength(1);
    await panel.suggestion('cells').click();
    const sidecar = join(editor.folder, 'bars-cells-new.txt');
    await expect.poll(() => existsSync(sidecar) && readFileSync(sidecar, 'utf8').trim()).toBe('cells');
  });

  test('its looks lead to the sounds that go with them', async () => {
    await editor.webview.getByRole('combobox', { name: 'Start from' }).selectOption('Its looks');
    await editor.webview.getByRole('combobox', { name: 'Look among' }).selectOption('Sounds');
    await expect.poll(async () => (await panel.pictures('Sounds that go with it'))[0]).toMatch(/bars|cells/);
  });
});
