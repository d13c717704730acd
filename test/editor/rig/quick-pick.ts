/** The list that drops from the top of the window: the command palette, Go to File, and extensions' picks. */
import type { Page } from 'playwright-core';
import { exactly, textsOf } from './screen-text';

export function quickPick(page: Page) {
  const widget = page.locator('.quick-input-widget');
  const rows = widget.locator('.quick-input-list .monaco-list-row');
  const LABEL = '.quick-input-list-row:first-child .label-name';
  const row = (label: string) =>
    rows.filter({ has: page.locator(LABEL, { hasText: exactly(label) }) }).first();
  const box = (label: string) => row(label).getByRole('checkbox');

  return {
    isOpen: () => widget.isVisible(),
    title: async () => (await textsOf(widget.locator('.quick-input-title'))).join(''),
    /** The labels of the rows in view. */
    rows: () => textsOf(rows.locator(LABEL)),
    ticked: () => textsOf(rows.filter({ has: page.getByRole('checkbox', { checked: true }) }).locator(LABEL)),
    /** All that a row says: label, description and detail. */
    rowText: async (label: string) => (await textsOf(row(label))).join(''),
    type: (text: string) => widget.locator('.quick-input-box input').pressSequentially(text),
    choose: (label: string) => row(label).click(),
    async tick(...labels: string[]) {
      for (const label of labels) await box(label).check();
    },
    async untick(...labels: string[]) {
      for (const label of labels) await box(label).uncheck();
    },
    accept: () => widget.locator('.quick-input-box input').press('Enter'),
    async cancel() {
      await page.keyboard.press('Escape');
      await widget.waitFor({ state: 'hidden' });
    },
  };
}
