/** Captionwalk's workbench tab, found by the roles and labels that a screen reader would use. */
import type { Editor } from './editor';
import { type Preferences, writeSettings } from './settings';

export function workbenchPage({ page, webview, workbench }: Editor) {
  const view = (title?: string) => webview.getByRole('tabpanel', { name: title, exact: true });
  const progress = webview.getByRole('region', { name: 'Progress' });
  const grid = webview.getByRole('listbox', { name: 'Pictures', exact: true });
  const namesOf = (selector: string) =>
    grid.locator(selector).evaluateAll((cells) => cells.map((cell) => cell.dataset.file));

  /** By its tab's title. The view gets the keyboard. */
  async function show(title: string) {
    await webview.getByRole('tab', { name: title, exact: true }).click();
    await view(title).waitFor();
  }

  return {
    /** Opens it from the palette, waits for indexing to end, and shows a view. */
    async open(title = 'Gallery') {
      await workbench.runCommand('Captionwalk: Open Workbench');
      await progress.getByText(/captioned$/).waitFor();
      await progress.getByRole('button', { name: 'Pause Indexing' }).waitFor({ state: 'hidden' });
      await show(title);
    },
    show,
    view,
    /** The title of the view on show. */
    shown: () => view().getAttribute('aria-label'),
    progress: () => progress.innerText(),
    announced: () => webview.locator('.announcer').textContent(),
    button: (name: string | RegExp) => webview.getByRole('button', { name, exact: true }),
    async press(...keys: string[]) {
      for (const key of keys) await page.keyboard.press(key);
    },
    /** Drops any other setting that the editor was started with. */
    async setTheme(theme: NonNullable<Preferences['theme']>) {
      writeSettings(JSON.parse(process.env.EDITOR_SERVER ?? '{}').userData, { theme });
      await webview.locator(`body.vscode-${theme.replace(' ', '-')}`).waitFor();
    },
    /** The window's width. At 640, the tab is narrow. */
    resize: (width: number) => page.setViewportSize({ width, height: 800 }),

    filter: webview.getByRole('textbox', { name: 'Filter' }),
    grid,
    cell: (file: string) => grid.locator(`[data-file=${JSON.stringify(file)}]`),
    /** The files of the gallery's cells that exist now. */
    files: () => namesOf('[role=option]'),
    selected: () => namesOf('[aria-selected=true]'),
  };
}
