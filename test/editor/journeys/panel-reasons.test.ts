import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { sceneFiles } from '../../fixtures/scenes';
import { type Editor, startEditor } from '../rig/editor';
import { folderOf } from '../rig/folders';
import { panelOf } from './panel.page';

let editor: Editor;
let panel: ReturnType<typeof panelOf>;

async function show(file: string) {
  await editor.workbench.openFile(file);
  await expect.poll(panel.picture).toBe(file);
}

beforeAll(async () => {
  editor = await startEditor(folderOf(await sceneFiles()), { theme: 'light' });
  panel = panelOf(editor);
  await panel.open();
});
afterAll(() => editor.close());

test('a suggestion lights up its region under the pointer or the keyboard', async () => {
  await expect.poll(panel.text).toContain('24 of 36 pictures captioned');
  await show('ball-tent-new.png');
  await panel.suggestion('ball').hover();
  await expect.poll(panel.litSide).toBe('left');
  await editor.screenshot('panel-lit-region');
  await panel.keywordInput.hover();
  await expect.poll(panel.litSide).toBeUndefined();
  await panel.suggestion('tent').focus();
  await expect.poll(panel.litSide).toBe('right');
});

test('a click on the picture picks a region, whose likely keyword can be added', async () => {
  await panel.keywordInput.focus();
  await panel.clickPicture(0.75, 0.5);
  await expect.poll(async () => (await panel.termsIn('Likely keywords'))[0]).toBe('tent');
  await expect
    .poll(() => panel.pictures('Similar regions'))
    .toEqual(Array(8).fill(expect.stringContaining('tent')));
  await editor.screenshot('panel-picked-region');

  await panel.button('Add tent to this picture').first().click();
  await expect.poll(panel.keywords).toEqual(['tent']);
  await expect.poll(() => readFileSync(join(editor.folder, 'ball-tent-new.txt'), 'utf8').trim()).toBe('tent');
  await expect.poll(panel.announced).toBe('Added tent');
  expect(await editor.workbench.notifications()).not.toContainEqual(expect.stringContaining('Added'));
});

test('the arrow keys go from region to region, and Escape lets go', async () => {
  const picked = () => panel.regions.getByRole('option', { selected: true }).getAttribute('aria-label');
  await panel.regions.press('Home');
  await panel.regions.press('ArrowRight');
  await expect.poll(picked).toMatch(/^Region 2, /);
  await panel.regions.press('Escape');
  await expect.poll(panel.text).not.toContain('Similar regions');
});

test("a term's page shows its typical regions", async () => {
  await panel.button('Terms similar to ball').click();
  await expect
    .poll(() => panel.pictures('Typical regions of ball'))
    .toEqual(Array(8).fill(expect.stringContaining('ball')));
  await editor.screenshot('panel-typical-regions');
});

test('a dismissed suggestion stays away from its picture alone, until it is restored', async () => {
  await show('crate-kite-new.png');
  await panel.button('Dismiss crate').click();
  await expect.poll(panel.suggestions).not.toContain('crate');
  await panel.suggestion('kite').press('Delete');
  await expect.poll(panel.suggestions).not.toContain('kite');
  await expect.poll(panel.focused).toMatch(/^Add .*% confidence/);
  expect(existsSync(join(editor.folder, 'crate-kite-new.txt'))).toBe(false);

  await show('kite-crate-new.png');
  await expect.poll(panel.suggestions).toEqual(expect.arrayContaining(['crate', 'kite']));
  await show('crate-kite-new.png');
  await editor.webview.getByText('2 dismissed').click();
  await editor.screenshot('panel-dismissed');
  await panel.button('Suggest crate again').click();
  await expect.poll(panel.suggestions).toContain('crate');
  await expect.poll(() => panel.termsIn('Dismissed')).toEqual(['kite']);
});

test('a dismissed term can be kept out of the whole folder', async () => {
  await panel.button('Never suggest kite in this folder').click();
  await show('kite-crate-new.png');
  await expect.poll(panel.suggestions).not.toContain('kite');
  await expect.poll(panel.suggestions).toContain('crate');
});
