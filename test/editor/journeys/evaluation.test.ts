import { afterEach, expect, test } from 'vitest';
import { drawPicture } from '../../fixtures/pictures';
import { type Editor, startEditor } from '../rig/editor';
import { collectionFolder, folderOf } from '../rig/folders';

let editor: Editor;
afterEach(() => editor.close());

/** Each of these pictures has a keyword that no other has, so it cannot be suggested. */
const unique = Object.fromEntries(
  [1, 2, 3, 4, 5, 6, 7, 8].map((n) => [`sun-${n}.txt`, `red, sun, circle, <b>day ${n}</b>`]),
);

test.each(['light', 'dark'] as const)(
  'the report has scores, a plot and the weakest terms (%s)',
  async (theme) => {
    editor = await startEditor(await collectionFolder(unique), { theme });
    const { webview, page } = editor;
    await editor.workbench.runCommand('Captionwalk: Evaluate My Captions');
    await expect.poll(editor.workbench.tabs).toEqual(['Evaluation of “pictures”']);

    const accuracy = await webview.getByRole('region', { name: 'Accuracy' }).innerText();
    const [ours, baseline] = accuracy.match(/\d+(?=%)/g).map(Number);
    expect(ours).toBeGreaterThan(baseline);
    await webview.getByRole('img', { name: /^Accuracy goes from/ }).waitFor();
    await editor.screenshot(`evaluation-${theme}`);
    await webview.getByText('Show as a table').click();
    const rows = webview.getByRole('table', { name: 'Accuracy by number of captions' }).locator('tbody tr');
    expect(await rows.count()).toBe(await webview.locator('.ours circle').count());

    const weak = webview.getByRole('button', { name: /^<b>day/ }).first();
    const term = await weak.innerText();
    await weak.click();
    const headings = () => Promise.all(page.frames().map((frame) => frame.locator('h3').allTextContents()));
    await expect.poll(async () => (await headings()).flat()).toContain(term);
    await editor.screenshot(`evaluation-term-${theme}`);
  },
);

test('too few captions get a message that says so, and no report', async () => {
  editor = await startEditor(folderOf({ 'a.png': await drawPicture('sun', 1), 'a.txt': 'sun' }));
  await editor.workbench.runCommand('Captionwalk: Evaluate My Captions');
  await expect
    .poll(async () => (await editor.workbench.notifications()).join())
    .toMatch(/at least \d+ captioned/);
  expect(await editor.workbench.tabs()).toEqual([]);
});
