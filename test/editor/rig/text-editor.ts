/** The active text editor. */
import type { Page } from 'playwright-core';
import { exactly, plainSpaces, textsOf } from './screen-text';

const GHOST = '.ghost-text-decoration, .ghost-text-decoration-preview, .ghost-text';
/** A quick typist's pace, which gives the editor's reactions their turn between keys. */
const KEY_INTERVAL_MS = 40;

export function textEditor(page: Page) {
  const editor = page.locator('.editor-group-container.active .monaco-editor[data-uri]');
  const list = page.locator('.suggest-widget.visible:not(.message)');
  const rows = list.locator('.monaco-list-row');
  const type = (text: string) => page.keyboard.type(text, { delay: KEY_INTERVAL_MS });

  return {
    type,
    /** Presses a key or a chord, by Playwright's names: `Tab`, `End`, `ControlOrMeta+z`. */
    press: (key: string) => page.keyboard.press(key),
    /** Puts the cursor at the end of the first line. */
    async focus() {
      await editor.locator('.view-lines').first().click();
      await page.keyboard.press('ControlOrMeta+Home');
      await page.keyboard.press('End');
    },
    async clear() {
      await page.keyboard.press('ControlOrMeta+a');
      await page.keyboard.press('Delete');
    },
    /** The lines in view, without ghost text. */
    async text() {
      const lines = await editor.locator('.view-lines > .view-line').evaluateAll(
        (elements, ghost) =>
          elements
            .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
            .map((line) => [...line.querySelectorAll(`:scope > span > span:not(${ghost})`)])
            .map((spans) => spans.map((span) => span.textContent).join('')),
        GHOST,
      );
      return plainSpaces(lines.join('\n'));
    },
    ghostText: async () => (await textsOf(editor.locator(GHOST))).join(''),
    /** The labels in the suggestion list, best first; none while it is closed. */
    suggestions: () => textsOf(rows.locator('.label-name')),
    openSuggestions: () => page.keyboard.press('Control+Space'),
    takeSuggestion: (label: string) =>
      rows
        .locator('.label-name', { hasText: exactly(label) })
        .first()
        .click(),
    /** The pane beside the list, which `openSuggestions` toggles while the list is open. */
    suggestionDetails: page.locator('.suggest-details'),
    isDirty: () => page.locator('.editor-group-container.active .tab.active.dirty').isVisible(),
    async save() {
      await page.keyboard.press('ControlOrMeta+s');
      await page.locator('.editor-group-container.active .tab.active:not(.dirty)').waitFor();
    },
  };
}
