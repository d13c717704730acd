import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Editor, startEditor } from '../rig/editor';
import { folderOf } from '../rig/folders';
import { workbenchPage } from '../rig/workbench-page';

const COUNT = 3000;
const nameOf = (index: number) => `tiny/${String(index).padStart(4, '0')}.png`;
let editor: Editor;
let bench: ReturnType<typeof workbenchPage>;

beforeAll(async () => {
  const tiny = await sharp({ create: { width: 16, height: 12, channels: 3, background: 'teal' } })
    .png()
    .toBuffer();
  const files = Array.from({ length: COUNT }, (_, index) => [nameOf(index), tiny]);
  editor = await startEditor(folderOf(Object.fromEntries(files)));
  bench = workbenchPage(editor);
  await editor.workbench.runCommand('Captionwalk: Open Workbench');
  await bench.button('0 of 3,000 captioned').waitFor();
});
afterAll(() => editor.close());

test('thousands of pictures scroll by as a bounded number of elements, and can all be selected', async () => {
  await bench.cell(nameOf(0)).locator('img').waitFor();

  const { mostElements, seen } = await bench.grid.evaluate(async (grid) => {
    const names = new Set();
    let mostElements = 0;
    for (let step = 1; step <= 100; step++) {
      grid.scrollTop = (step / 100) * grid.scrollHeight;
      await new Promise((drawn) => requestAnimationFrame(drawn));
      for (const cell of grid.querySelectorAll('[role=option]')) names.add(cell.dataset.file);
      mostElements = Math.max(mostElements, document.querySelectorAll('*').length);
    }
    return { mostElements, seen: names.size };
  });
  expect(seen).toBeGreaterThan(COUNT / 2);
  expect(mostElements).toBeLessThan(600);
  await bench
    .cell(nameOf(COUNT - 1))
    .locator('img')
    .waitFor();
  await editor.screenshot('gallery-large');

  await bench.grid.press('Home');
  await bench.cell(nameOf(0)).waitFor();
  await bench.press('Shift+End');
  await editor.webview.getByRole('heading', { name: '3,000 of 3,000 pictures' }).waitFor();
});

test('keywords for more pictures than can be seen gather, and are previewed together', async () => {
  const sidecar = join(editor.folder, 'tiny/0099.txt');
  await bench.filter.fill('path:00??.png');
  await editor.webview.getByRole('heading', { name: '100 of 100 pictures' }).waitFor();
  await bench.grid.press('k');
  await editor.page.keyboard.type('teal, plain\n');
  await expect.poll(editor.workbench.notifications).toContain('Add “teal”, “plain”: change 100 captions?');
  expect(existsSync(sidecar)).toBe(false);
  await editor.workbench.clickNotificationButton('Apply');
  await expect.poll(bench.progress).toContain('100 of 3,000 captioned');
  expect(readFileSync(sidecar, 'utf8').trim()).toBe('teal, plain');
});

test('a preview of thousands shows its first page, counts the rest, and Apply writes them all', async () => {
  await bench.filter.fill('');
  await editor.webview.getByRole('heading', { name: '3,000 of 3,000 pictures' }).waitFor();
  await bench.grid.press('ControlOrMeta+a');
  await bench.grid.press('k');
  await editor.page.keyboard.type('plain\n');
  await expect.poll(editor.workbench.notifications).toContain('Add “plain”: change 2,900 captions?');
  const heading = editor.page.locator('.monaco-diff-editor .modified .view-line', { hasText: 'to change' });
  await expect.poll(() => heading.innerText()).toMatch(/2,900\scaptions\sto\schange/);
  await editor.screenshot('preview-large');
  await editor.workbench.clickNotificationButton('Apply');
  await expect.poll(bench.progress).toContain('3,000 of 3,000 captioned');
  expect(readFileSync(join(editor.folder, 'tiny/2999.txt'), 'utf8').trim()).toBe('plain');
});
