import type { Locator } from 'playwright-core';

/** The editor draws spaces as U+00A0. */
export const plainSpaces = (text: string) => text.replaceAll('\u00a0', ' ');

/** The text of each visible match, from top to bottom: lists and editors reuse their rows in any order. */
export async function textsOf(rows: Locator): Promise<string[]> {
  const texts = await rows
    .filter({ visible: true })
    .evaluateAll((elements) =>
      elements
        .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
        .map((element) => element.textContent ?? ''),
    );
  return texts.map(plainSpaces);
}

/** Matches an element's whole text, however its spaces are drawn. */
export const exactly = (text: string) =>
  new RegExp(`^\\s*${text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll(' ', '\\s')}\\s*$`);
