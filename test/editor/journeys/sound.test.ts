import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { expectAccessible } from '../rig/accessibility';
import { type Editor, startEditor } from '../rig/editor';
import { playerOf } from '../rig/player';
import { workbenchPage } from '../rig/workbench-page';
import { PART_SECONDS, soundFolder } from './media.files';
import { panelOf } from './panel.page';

let editor: Editor;
let panel: ReturnType<typeof panelOf>;
let player: ReturnType<typeof playerOf>;
const saved = (name: string) =>
  existsSync(join(editor.folder, name)) && readFileSync(join(editor.folder, name), 'utf8').trim();

beforeAll(async () => {
  editor = await startEditor(soundFolder(), { theme: 'light' });
  panel = panelOf(editor);
  player = playerOf(editor);
  await panel.open();
});
afterAll(() => editor.close());

test('a sound shows as its spectrogram, and plays from where it is clicked', async () => {
  await expect.poll(panel.text).toContain('12 of 14 sounds captioned');
  await editor.workbench.openFile('hum-whistle-new.wav');
  await expect.poll(player.trackImages).toBe(1);
  await expect.poll(player.time).toEqual([0, 2 * PART_SECONDS]);
  const heard = await player.overhear();
  await player.seek(0.5);
  await expect.poll(async () => (await player.time())[0]).toBeCloseTo(PART_SECONDS, 0);
  await player.track.press('Space');
  await expect.poll(heard).toEqual([expect.closeTo(PART_SECONDS, 0)]);
  await expect.poll(player.time).toEqual([0, 2 * PART_SECONDS]);
  expect(await panel.text()).not.toMatch(/picture/i);
});

test('a suggestion points to its moment, which plays, and a click writes the keyword', async () => {
  await panel.suggestion('hum').hover();
  await expect.poll(player.lit).toBeLessThan(PART_SECONDS);
  await panel.suggestion('whistle').hover();
  await expect.poll(player.lit).toBeGreaterThan(PART_SECONDS);
  await editor.screenshot('sound-panel');
  await expectAccessible(editor);

  const heard = await player.overhear();
  await panel.button('Play the moment behind whistle').click();
  await expect.poll(heard).toHaveLength(1);
  await player.play.waitFor();
  expect((await player.time())[0]).toBeGreaterThan(PART_SECONDS / 2);

  await panel.suggestion('whistle').click();
  await expect.poll(() => saved('hum-whistle-new.txt')).toBe('whistle');
});

test("a term's page has its sounds", async () => {
  await panel.button('Terms similar to whistle').click();
  await expect
    .poll(async () => (await panel.pictures('Sounds that go with it')).slice(0, 3))
    .toEqual(Array(3).fill(expect.stringContaining('whistle')));
});

test('the workbench plays and captions a sound by keyboard', async () => {
  const page = workbenchPage(editor);
  await editor.workbench.runCommand('View: Close Primary Side Bar');
  await page.open();
  await editor.webview.getByRole('option', { name: 'beeps-hiss-new.wav, sound, uncaptioned' }).click();
  const heard = await player.overhear();
  await page.press('p');
  await expect.poll(heard).toHaveLength(1);
  await expectAccessible(editor);

  await page.press('Enter');
  await expect.poll(page.shown).toBe('Caption');
  await expect.poll(async () => (await panel.suggestions()).slice(0, 2).sort()).toEqual(['beeps', 'hiss']);
  const [first] = await panel.suggestions();
  await page.press('Alt+p');
  await expect.poll(heard).toHaveLength(2);
  expect(await panel.keywordInput.inputValue()).toBe('');
  await page.press('ArrowDown', '1');
  await expect.poll(() => saved('beeps-hiss-new.txt')).toBe(first);
  await editor.screenshot('sound-caption');
});
