/** The Caption view's boxes, and what outlasts them. */
import type { Editor } from '../rig/editor';
import { LOAD_LIMIT_MS } from '../rig/window';
import { workbenchPage } from '../rig/workbench-page';

export function boxesOf(editor: Editor) {
  const { page, webview } = editor;
  return {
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
      await page.reload({ timeout: LOAD_LIMIT_MS });
      await webview.getByRole('tabpanel').waitFor({ timeout: LOAD_LIMIT_MS });
      const bench = workbenchPage(editor);
      await bench.show('Gallery');
      await bench.cell(file).dblclick();
    },
  };
}
