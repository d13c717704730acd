/** The Caption view's boxes, and what outlasts them. */
import type { Editor } from '../rig/editor';
import { LOAD_LIMIT_MS } from '../rig/window';

export function boxesOf({ page, webview }: Editor) {
  return {
    keywords: webview.getByRole('combobox', { name: 'Add keywords', exact: true }),
    sentences: webview.getByRole('textbox', { name: 'Sentences' }),
    /** Waits until the view is on this picture, and has read its caption. */
    async onPicture(file: string) {
      await webview.locator(`.stage img[alt=${JSON.stringify(file)}]`).waitFor();
      await webview.locator('.tokens').waitFor();
    },
    /** Reloads the window, which restores the workbench's tab. */
    async reload() {
      await page.reload({ timeout: LOAD_LIMIT_MS });
      await webview.getByRole('tabpanel').waitFor({ timeout: LOAD_LIMIT_MS });
    },
  };
}
