import type { Locator } from 'playwright-core';
import { exactly, textsOf } from './screen-text';
import { STEP_LIMIT_MS } from './window';

const MENU_LIMIT_MS = 2000;
const LABELS = '.monaco-menu .action-menu-item .action-label';

/** A right-click can come before the menu's items are registered, so it is repeated until `wanted` shows. */
async function openMenu(target: Locator, wanted: Locator): Promise<void> {
  const deadline = Date.now() + STEP_LIMIT_MS;
  for (;;) {
    await target.click({ button: 'right' });
    try {
      return await wanted.waitFor({ timeout: MENU_LIMIT_MS });
    } catch (error) {
      if (Date.now() > deadline) throw error;
      // With no menu open, Escape would clear the selection.
      if (await target.page().locator(LABELS).first().isVisible())
        await target.page().keyboard.press('Escape');
    }
  }
}

export async function pickFromMenu(target: Locator, label: string): Promise<void> {
  const item = target.page().locator(LABELS, { hasText: exactly(label) });
  await openMenu(target, item);
  // A menu ignores the mouse button for its first 100 ms.
  await item.click({ delay: 150 });
  await item.waitFor({ state: 'hidden' });
}

export async function menuItems(target: Locator): Promise<string[]> {
  const labels = target.page().locator(LABELS);
  await openMenu(target, labels.first());
  const items = await textsOf(labels);
  await target.page().keyboard.press('Escape');
  return items;
}
