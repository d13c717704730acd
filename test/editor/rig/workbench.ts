/** The window around the editors: commands, tabs, notifications, the status bar and the Problems view. */
import { basename } from 'node:path';
import type { Page } from 'playwright-core';
import { pickFromMenu } from './context-menu';
import { quickPick } from './quick-pick';
import { exactly, textsOf } from './screen-text';
import { STEP_LIMIT_MS } from './window';

const LIST_LIMIT_MS = 5000;
const PREVIEWED = /\.(png|jpe?g|webp|gif|avif|bmp|wav|ogg|mp3|mp4)$/i;
const percentEncoded = (character: string) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;

export function workbench(page: Page) {
  const toasts = page.locator('.notifications-toasts');
  const statusItems = page.locator('.statusbar-item');
  const problems = page.locator('.markers-panel');
  const previews = page.locator('iframe.webview[src*="extensionId=vscode.media-preview"]:visible');
  const tab = (name: string, state = '') =>
    page.locator(`.tab${state}`, { has: page.locator('.label-name', { hasText: exactly(name) }) }).first();

  async function pickFromPalette(query: string, label: string) {
    // Clicked, since a focused webview hands keys on late or not at all.
    await page.locator('.command-center-center').click();
    const input = page.locator('.quick-input-box input');
    const deadline = Date.now() + STEP_LIMIT_MS;
    // A list is made once for each text, so a file or command that is a moment late needs the text again.
    do {
      await input.fill('>');
      await input.fill(query);
    } while (!(await quickPick(page).offers(label, LIST_LIMIT_MS)) && Date.now() < deadline);
    await quickPick(page).choose(label);
  }

  /** Another editor group may show a preview already, so each tab of media in front must have its own. */
  async function previewsLoaded() {
    const tabs = (await textsOf(page.locator('.tab.active .label-name'))).filter((name) =>
      PREVIEWED.test(name),
    );
    for (const index of tabs.keys())
      await previews
        .nth(index)
        .contentFrame()
        .frameLocator('#active-frame')
        .locator('body.ready, body.error')
        .waitFor();
  }

  /** By its whole name in the palette, such as `View: Close All Editors`. */
  const runCommand = (name: string) => pickFromPalette(`>${name}`, name);

  return {
    runCommand,
    /** By its path in the folder. A text file gets the keyboard, with the cursor at its start. */
    async openFile(path: string) {
      await pickFromPalette(path, basename(path));
      await tab(basename(path), '.active').waitFor();
      // A preview takes the focus when it has loaded, which would close whatever was opened meanwhile.
      if (PREVIEWED.test(path)) return previewsLoaded();
      // The tab shows before the editor has the text, and keys pressed until then are lost.
      const name = encodeURIComponent(basename(path)).replace(/[!'()*]/g, percentEncoded);
      const text = `.editor-group-container.active .monaco-editor[data-uri$="/${name}"]`;
      const focused = page.locator(`${text}:focus-within`);
      await page.locator(text).waitFor();
      // A webview that had the focus may take it back as it is hidden.
      await focused.waitFor({ timeout: 5000 }).catch(async () => {
        await page.locator(text).locator('.native-edit-context, textarea.inputarea').first().focus();
        await focused.waitFor();
      });
    },
    tabs: () => textsOf(page.locator('.tab .label-name')),
    rightClickTab: (name: string, item: string) => pickFromMenu(tab(name), item),
    /** The messages, less the link that a preview's has for its Apply button. */
    notifications: async () =>
      (await textsOf(toasts.locator('.notification-list-item-message'))).map((text) =>
        text.replace(/(?<=\?) Apply$/, ''),
      ),
    clickNotificationButton: (name: string) =>
      toasts
        .locator('a', { hasText: exactly(name) })
        .first()
        .click(),
    /** The text of each item, without its icon. */
    statusBar: async () => (await textsOf(statusItems)).map((text) => text.trim()).filter(Boolean),
    statusTooltip: (text: string) => statusItems.filter({ hasText: text }).getAttribute('aria-label'),
    clickStatusItem: (text: string | RegExp) => statusItems.filter({ hasText: text }).click(),
    /** Opens the Problems view if need be, and gives its rows: a file, then the messages about it. */
    async problems() {
      if (!(await problems.isVisible())) await page.locator('[id="status.problems"]').click();
      await problems.waitFor();
      return textsOf(problems.locator('.monaco-list-row'));
    },
  };
}
