import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Editor, startEditor } from '../rig/editor';
import { collectionFolder, folderOf } from '../rig/folders';

let editor: Editor;
let poison: string;
let worker: { path: string; code: string };
const statusBar = async () => (await editor.workbench.statusBar()).join('\n');

/** Nothing outside can end one thread, so the installed worker gets a line that throws while a file exists. */
beforeAll(async () => {
  poison = join(folderOf({}), 'poison');
  const extensions = join(JSON.parse(process.env.EDITOR_SERVER).userData, '../extensions');
  const ours = readdirSync(extensions).find((name) => name.startsWith('captionwalk.'));
  const path = join(extensions, ours, 'dist/worker.js');
  worker = { path, code: readFileSync(path, 'utf8') };
  const fault = `setInterval(() => { if (require('fs').existsSync(${JSON.stringify(poison)})) throw new Error('a fault'); }, 20);`;
  writeFileSync(path, `${worker.code}\n;${fault}`);
  editor = await startEditor(await collectionFolder());
});
afterAll(async () => {
  writeFileSync(worker.path, worker.code);
  await editor.close();
});

test('a worker that keeps dying is given up, and a click brings it back', async () => {
  await editor.workbench.openFile('sea-1.txt');
  await expect.poll(statusBar, { timeout: 120_000 }).toContain('24/33 captioned');

  await editor.workbench.clickStatusItem('24/33 captioned');
  writeFileSync(poison, '');
  await expect.poll(statusBar).toContain('Captionwalk stopped');
  expect(await editor.workbench.statusTooltip('Captionwalk stopped')).toContain(
    'The worker thread stopped (a fault). Starting again 3 times did not help.',
  );
  await editor.webview.getByText('The worker thread stopped').waitFor();
  await editor.screenshot('faults-stopped');

  rmSync(poison);
  await editor.workbench.clickStatusItem('Captionwalk stopped');
  await expect.poll(statusBar, { timeout: 120_000 }).toContain('24/33 captioned');
  await editor.text.focus();
  await editor.text.type(', stri');
  await expect.poll(editor.text.suggestions).toContain('stripes');
});

test('the cache is cleared by a command, and made again', async () => {
  const witness = join(process.env.CAPTIONWALK_STORE, 'cache', 'witness');
  writeFileSync(witness, '');
  await editor.workbench.runCommand('Captionwalk: Clear Cache and Index Again');
  await editor.page.getByRole('dialog').getByRole('button', { name: 'Clear Cache', exact: true }).click();
  await expect.poll(() => readdirSync(join(witness, '..'))).not.toContain('witness');
  await expect.poll(statusBar, { timeout: 120_000 }).toContain('24/33 captioned');
});
