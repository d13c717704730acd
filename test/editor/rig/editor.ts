/**
 * Journeys: a user's steps in a real editor with the VSIX installed. Write test/editor/journeys/NAME.test.ts:
 *
 *     let editor: Editor;
 *     beforeAll(async () => {
 *       editor = await startEditor(await collectionFolder(), { theme: 'light' });
 *     });
 *     afterAll(() => editor.close());
 *
 *     test('a comma opens the list of keywords', async () => {
 *       await editor.workbench.openFile('sun-1.txt');
 *       await editor.text.type('red,');
 *       await expect.poll(editor.text.suggestions).toContain('sun');
 *       await editor.screenshot('completion');
 *     });
 *
 * and run it with `npm run test:editor -- NAME`. Actions wait for what they need. Readers say what is on
 * screen now, so give them to `expect.poll`. An editor takes seconds to start: share one among a file's
 * tests, and close it before starting another.
 */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Server } from './code-server';
import { explorer } from './explorer';
import { quickPick } from './quick-pick';
import { type Preferences, writeSettings } from './settings';
import { textEditor } from './text-editor';
import { createWindow, LOAD_LIMIT_MS } from './window';
import { workbench } from './workbench';

export type Editor = Awaited<ReturnType<typeof startEditor>>;

export const openEditors = new Set<{ screenshot(name: string): Promise<void> }>();

const openedFolders = new Set<string>();

/** Dismissals and past searches follow a picture's content, and all journeys draw the same pictures. */
function forgetOtherJourneys(folder: string): void {
  const store = process.env.CAPTIONWALK_STORE;
  if (store && !openedFolders.has(folder)) rmSync(join(store, 'user-data'), { recursive: true, force: true });
  openedFolders.add(folder);
}

/** Opens a new window on a folder (see folders.ts) or a `.code-workspace` file. */
export async function startEditor(folder: string, preferences?: Preferences) {
  if (!process.env.EDITOR_SERVER) throw new Error('Run journeys with `npm run test:editor`.');
  const server: Server = JSON.parse(process.env.EDITOR_SERVER);
  forgetOtherJourneys(folder);
  writeSettings(server.userData, preferences);
  const { page, load, processes, close } = await createWindow(server);

  const editor = {
    folder,
    page,
    workbench: workbench(page),
    explorer: explorer(page),
    text: textEditor(page),
    quickPick: quickPick(page),
    /** The page inside the visible webview. A picture's preview is a webview too, and is passed over. */
    webview: page
      .frameLocator('iframe.webview.ready[src*="extensionId=captionwalk."]:visible')
      .frameLocator('#active-frame'),
    /** The command lines of all running processes that this window's extension host has started. */
    processes: () => processes().map(({ command }) => command),
    async screenshot(name: string) {
      await page.screenshot({ path: `test-results/${name}.png` });
    },
    async close() {
      openEditors.delete(editor);
      await close();
    },
  };
  openEditors.add(editor);

  async function open(timeout: number) {
    await load(folder.endsWith('.code-workspace') ? { workspace: folder } : { folder });
    await page.locator('.explorer-folders-view').waitFor({ timeout });
  }
  // Now and then code-server's window never gets as far as its Explorer. No step of the journey has run by then.
  await open(LOAD_LIMIT_MS / 4).catch(() => open(LOAD_LIMIT_MS));
  // Set once the extension hosts have started, and the extensions' commands and menus are known.
  await page.waitForFunction(`performance.getEntriesByName('code/didLoadExtensions').length > 0`, undefined, {
    timeout: LOAD_LIMIT_MS,
  });
  return editor;
}
