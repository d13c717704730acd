import axe from 'axe-core';
import { expect } from 'vitest';
import type { Editor } from './editor';

/** Fails if axe finds a serious or critical fault in the page that is on show. */
export async function expectAccessible({ webview }: Editor): Promise<void> {
  const frame = await (await webview.locator('body').elementHandle()).ownerFrame();
  await frame.evaluate(`if (!window.axe) { ${axe.source} }`);
  const { violations } = await frame.evaluate<axe.AxeResults>(
    `axe.run(document.body, { resultTypes: ['violations'], preload: false })`,
  );
  const faults = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
  expect(faults).toEqual([]);
}
