/** The list that drops from the top of the window: the command palette, Go to File, and extensions' picks. */
import type { Page } from 'playwright-core';
import { exactly, textsOf } from './screen-text';

export function quickPick(page: Page) {
  const widget = page.locator('.quick-input-widget');
  const rows = widget.locator('.quick-input-list .monaco-list-row');
  const input = widget.locator('.quick-input-box input');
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
    type: (text: string) => input.pressSequentially(text),
    /** Whether the row appears in that time. */
    offers: (label: string, timeout: number) =>
      row(label)
        .waitFor({ timeout })
        .then(
          () => true,
          () => false,
        ),
    choose: (label: string) => row(label).click(),
    async tick(...labels: string[]) {
      for (const label of labels) await box(label).check();
    },
    async untick(...labels: string[]) {
      for (const label of labels) await box(label).uncheck();
    },
    accept: () => input.press('Enter'),
    async cancel() {
      // Sent to the box itself, since a webview may have taken the keyboard back between two picks.
      await input.press('Escape');
      await widget.waitFor({ state: 'hidden' });
    },
  };
}
