import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { drawPicture } from '../../fixtures/pictures';
import { type Editor, startEditor } from '../rig/editor';
import { collectionFolder, folderOf } from '../rig/folders';

/** More than the list of terms shows at once. */
const SERIALS = Array.from({ length: 600 }, (_, serial) => `x${serial}`);
let editor: Editor;
let other: string;

beforeAll(async () => {
  const picture = await drawPicture('sun', 1);
  const serials = (from: number) => SERIALS.slice(from, from + 200).join(', ');
  other = folderOf({
    ...Object.fromEntries(['a', 'b', 'c', 'd', 'e'].map((name) => [`${name}.png`, picture])),
    'a.txt': `${serials(0)}\n`,
    'b.txt': `${serials(200)}\n`,
    'c.txt': `${serials(400)}\n`,
    'd.txt': 'rot, kreis, zuletzt\n',
    'e.txt': 'rot, kreis\n',
  });
  const workspace = join(folderOf({}), 'both.code-workspace');
  const folders = [
    { name: 'english', path: await collectionFolder() },
    { name: 'german', path: other },
  ];
  writeFileSync(workspace, JSON.stringify({ folders }));
  editor = await startEditor(workspace);
});
afterAll(() => editor.close());

test('each workspace folder completes from its own vocabulary', async () => {
  for (const [caption, own, foreign] of [
    ['sea-1.txt', 'red', 'rot'],
    ['d.txt', 'rot', 'red'],
  ]) {
    await editor.workbench.openFile(caption);
    await expect.poll(editor.workbench.statusBar).toContain('Caption');
    await editor.text.clear();
    await editor.text.type('r');
    await expect.poll(editor.text.suggestions).toContain(own);
    expect(await editor.text.suggestions()).not.toContain(foreign);
    await editor.workbench.runCommand('View: Revert and Close Editor');
  }
});

test('a command asks for its folder, and typing finds a term that is too rare to be listed', async () => {
  await editor.workbench.runCommand('Captionwalk: Edit Captions…');
  await editor.quickPick.choose('german');
  await expect.poll(editor.quickPick.title).toContain('Edit which');
  await editor.quickPick.accept();
  await editor.quickPick.choose('Remove Keywords…');
  await editor.quickPick.tick('kreis');
  await editor.quickPick.type('zuletzt');
  await expect.poll(editor.quickPick.rows).toEqual(['zuletzt']);
  await editor.quickPick.tick('zuletzt');
  await editor.quickPick.accept();
  await editor.workbench.clickNotificationButton('Apply');
  await expect.poll(() => readFileSync(join(other, 'd.txt'), 'utf8')).toBe('rot\n');
});
