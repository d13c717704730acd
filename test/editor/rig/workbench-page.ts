/** Captionwalk's workbench tab, found by the roles and labels that a screen reader would use. */
import type { Editor } from './editor';

const THEME_LABELS = { light: 'Light Modern', dark: 'Dark Modern', 'high contrast': 'Dark High Contrast' };

export function workbenchPage({ page, webview, workbench, quickPick }: Editor) {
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
    async setTheme(theme: keyof typeof THEME_LABELS) {
      await workbench.runCommand('Preferences: Color Theme');
      await page.getByPlaceholder(/Color Theme/).fill(THEME_LABELS[theme]);
      await quickPick.choose(THEME_LABELS[theme]);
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
