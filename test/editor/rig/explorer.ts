/** The Explorer's tree. Rows go by file name; click a folder to reach the files in it. */
import type { Locator, Page } from 'playwright-core';
import { menuItems, pickFromMenu } from './context-menu';
import { exactly, textsOf } from './screen-text';
import { STEP_LIMIT_MS } from './window';

export function explorer(page: Page) {
  const tree = page.locator('.explorer-folders-view');
  const rows = tree.locator('.monaco-list-row');

  /** Only the rows in view exist, so this scrolls down and back up until the row does. */
  async function reveal(name: string): Promise<Locator> {
    if (!(await tree.isVisible())) await page.getByRole('tab', { name: /^Explorer/ }).click();
    const row = rows.filter({ has: page.locator('.label-name', { hasText: exactly(name) }) }).first();
    const deadline = Date.now() + STEP_LIMIT_MS;
    let direction = 1;
    while (!(await row.isVisible())) {
      if (Date.now() > deadline) throw new Error(`The Explorer does not show ${name}.`);
      const before = await rows.allTextContents();
      await tree.hover();
      for (let notch = 0; notch < 4; notch++) await page.mouse.wheel(0, direction * 120);
      await page.waitForTimeout(100);
      if (String(await rows.allTextContents()) === String(before)) direction = -direction;
    }
    return row;
  }

  return {
    /** The names in view. */
    rows: () => textsOf(rows.locator('.label-name')),
    /** Clicks the first, which opens it, and adds the others to the selection. */
    async select(first: string, ...others: string[]) {
      await (await reveal(first)).click();
      for (const name of others) await (await reveal(name)).click({ modifiers: ['ControlOrMeta'] });
    },
    /** Right-clicks a row and picks an item. On a selected row, that acts on the whole selection. */
    rightClick: async (name: string, item: string) => pickFromMenu(await reveal(name), item),
    /** Types over the name's stem, which the Explorer selects. */
    async rename(name: string, stem: string) {
      await pickFromMenu(await reveal(name), 'Rename...');
      await tree.locator('input:focus').waitFor();
      await page.keyboard.type(stem);
      await page.keyboard.press('Enter');
    },
    menuItems: async (name: string) => menuItems(await reveal(name)),
  };
}
