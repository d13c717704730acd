/** Captionwalk's workbench tab, found by the roles and labels that a screen reader would use. */
import type { Editor } from './editor';

const THEME_LABELS = { light: 'Light Modern', dark: 'Dark Modern', 'high contrast': 'Dark High Contrast' };

export function workbenchPage({ page, webview, workbench, quickPick }: Editor) {
  const view = (title?: string) => webview.getByRole('tabpanel', { name: title, exact: true });
  const progress = webview.getByRole('region', { name: 'Progress' });
  const grid = webview.getByRole('listbox', { name: 'Pictures', exact: true });
  const namesOf = (selector: string) =>
    grid.locator(selector).evaluateAll((cells) => cells.map((cell) => cell.dataset.file));

  /** Waits for indexing to end. */
  async function settled() {
    await progress.getByText(/captioned$/).waitFor();
    await progress.getByRole('button', { name: 'Pause Indexing' }).waitFor({ state: 'hidden' });
  }

  /** By its tab's title. The view gets the keyboard. */
  async function show(title: string) {
    await webview.getByRole('tab', { name: title, exact: true }).click();
    // The view is drawn before it has the keyboard.
    await view(title).and(webview.locator(':focus-within')).waitFor();
  }

  return {
    /** Opens it from the palette, waits for indexing to end, and shows a view. */
    async open(title = 'Gallery') {
      await workbench.runCommand('Captionwalk: Open Workbench');
      await settled();
      await show(title);
    },
    settled,
    show,
    /** The label of the element that has the keyboard, if the page has it. */
    focused: () =>
      webview
        .locator('body')
        .evaluate(({ ownerDocument: page }) => (page.hasFocus() ? page.activeElement?.ariaLabel : undefined)),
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
