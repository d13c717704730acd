/** The Caption view's boxes, and what outlasts them. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import type { Editor } from '../rig/editor';
import { LOAD_LIMIT_MS } from '../rig/window';
import { workbenchPage } from '../rig/workbench-page';

function storedDrafts(): string[] {
  const { userData } = JSON.parse(process.env.EDITOR_SERVER ?? '{}');
  const directory = join(userData, 'User/globalStorage/captionwalk.captionwalk/drafts');
  return readdirSync(directory, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.json'))
    .map((file) => JSON.parse(readFileSync(join(directory, file), 'utf8')).text);
}

export function boxesOf(editor: Editor) {
  const { page, webview } = editor;

  /** A key takes some milliseconds to reach the extension host, and a test can close the page sooner than that. */
  async function stored() {
    for (const box of await webview.locator(':is(input, textarea):has(+ .draft-mark)').all())
      await expect.poll(storedDrafts).toContain(await box.inputValue());
  }

  return {
    stored,
    keywords: webview.getByRole('combobox', { name: 'Add keywords', exact: true }),
    sentences: webview.getByRole('textbox', { name: 'Sentences' }),
    /** Waits until the view is on this picture, and has read its caption. */
    async onPicture(file: string) {
      await webview.locator(`.stage img[alt=${JSON.stringify(file)}]`).waitFor();
      await webview.locator('.tokens').waitFor();
    },
    /**
     * Reloads as the browser does, which leaves the keyboard in its box. The editor may then restore an
     * older place, so this goes back to the picture.
     */
    async reload(file: string) {
      await stored();
      await page.reload({ timeout: LOAD_LIMIT_MS });
      await webview.getByRole('tabpanel').waitFor({ timeout: LOAD_LIMIT_MS });
      const bench = workbenchPage(editor);
      await bench.show('Gallery');
      await bench.cell(file).dblclick();
    },
  };
}
