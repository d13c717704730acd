import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { layOutExtension, packExtension } from '../../scripts/package.vsix';
import { startServer } from '../../test/editor/rig/code-server';
import { type Editor, startEditor } from '../../test/editor/rig/editor';
import { timeBatches } from './editor-batches';
import { timeCaptioning } from './editor-captioning';
import { timeChecks, timeWorkbench } from './editor-workbench';
import { figure, type Measure, type Sheet } from './sheet';
import { watchStalls } from './stalls';
import type { Subject } from './subject';

/** The editor's own extensions hold up the host as they start, just after the window has loaded. */
const BUILT_IN_START_MS = 3000;

/** The editor's own figure, for loading the code and calling `activate`. */
async function timeActivation({ page, workbench }: Editor, _: Subject, measure: Measure) {
  const usual = page.viewportSize();
  // Only the rows in view exist.
  await page.setViewportSize({ ...usual, height: 1600 });
  await measure('activation', async () => {
    await workbench.runCommand('Developer: Show Running Extensions');
    const row = page.locator('.runtime-extensions-editor .extension', { hasText: 'Captionwalk' });
    return Number(/\d+/.exec(await row.locator('.activation-time', { hasText: /\dms/ }).innerText()));
  });
  await page.setViewportSize(usual);
}

/** Packs and installs the VSIX. Returns a function that times a subject in a new window. */
export async function prepareEditor(scratch: string, stalls: Sheet, limit: number) {
  const [extension, vsix] = [join(scratch, 'extension'), join(scratch, 'captionwalk.vsix')];
  mkdirSync(extension);
  layOutExtension(extension);
  await packExtension(extension, vsix);
  const longestStall = watchStalls(join(scratch, 'extensions'));
  process.env.EDITOR_SERVER = JSON.stringify(await startServer(scratch, vsix));

  return async (subject: Subject, measure: Measure): Promise<void> => {
    const editor = await startEditor(subject.folder, {
      settings: { 'captionwalk.preset': subject.preset, 'files.simpleDialog.enable': true },
      machineSettings: { 'captionwalk.store': subject.store },
    });
    // A step that was given up on must not go on clicking during the next.
    editor.page.setDefaultTimeout((limit * 1000) / 2);
    function noteStall(feature: string, since: number): void {
      const stall = longestStall(since);
      const cell = stall ? `${figure(stall.wall)} (${figure(stall.cpu)})` : 'under 8';
      stalls.set(feature, subject.count, cell);
    }
    const watched: Measure = async (feature, use, turns) => {
      const since = Date.now();
      const outcome = await measure(feature, use, turns);
      if (outcome === 'skipped') return outcome;
      noteStall(feature, since);
      await editor.screenshot(`everything/${subject.count}-${feature.replace(/\W+/g, '-')}`).catch(() => {});
      if (outcome === 'failed') await editor.page.keyboard.press('Escape');
      return outcome;
    };

    try {
      await editor.page.waitForTimeout(BUILT_IN_START_MS);
      const since = Date.now();
      for (const part of [timeCaptioning, timeActivation, timeWorkbench, timeBatches, timeChecks]) {
        await editor.workbench.runCommand('View: Close All Editors');
        await part(editor, subject, watched);
      }
      noteStall('the whole run', since);
    } finally {
      await editor.close();
    }
  };
}
