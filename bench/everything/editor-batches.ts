import { join } from 'node:path';
import type { Editor } from '../../test/editor/rig/editor';
import type { Measure } from './sheet';
import { type Sight, stopwatch } from './stopwatch';
import { NEW_NAME, type Subject, TRIGGER } from './subject';

const LIST_LIMIT_MS = 5000;

/** Commands on all of the folder's captions. */
export async function timeBatches(editor: Editor, subject: Subject, measure: Measure) {
  const { count, rare, scratch, hasKeywords } = subject;
  const { page, workbench, quickPick } = editor;
  const { press, pressInStages, click, choose, run } = stopwatch(editor);
  const told = (text: string): Sight => [page, '.notifications-toasts .notification-list-item-message', text];
  const titled = (hasText: string) => page.locator('.quick-input-title', { hasText }).waitFor();
  async function startOnAll(command: string): Promise<void> {
    await workbench.runCommand(`Captionwalk: ${command}`);
    await titled('which captions');
    await quickPick.accept();
    await titled('captions of');
  }

  async function timeRenaming(): Promise<void> {
    await measure('edit: list of terms', async () => {
      await startOnAll('Edit Captions…');
      return choose('Rename or Merge Keywords…', [
        page,
        '.quick-input-list .monaco-list-row',
        'on [\\d,]+ picture',
      ]);
    });
    await measure('edit: preview', async () => {
      await quickPick.type(rare);
      await quickPick.tick(rare);
      await quickPick.accept();
      await titled('The new name');
      await page.locator('.quick-input-box input').fill(NEW_NAME);
      return press('Enter', told('change \\d+ caption'));
    });
    const apply = page.locator('.notifications-toasts a', { hasText: /^Apply$/ });
    if ((await measure('edit', () => click(apply, told('changed \\d+ caption')))) === 'timed')
      await measure('undo', () => run('Captionwalk: Undo Last Caption Change', told('Undid')));
  }

  if (hasKeywords) await timeRenaming();
  await measure('export', async () => {
    await startOnAll('Export Captions…');
    await quickPick.choose('Hugging Face JSONL');
    await page.locator('.quick-input-list').getByText('roll-0', { exact: true }).waitFor();
    await page.locator('.quick-input-progress.active').waitFor({ state: 'detached' });
    await page.locator('.quick-input-box input').fill(join(scratch, `editor-${count}.jsonl`));
    await page.locator('.quick-input-list').getByText('extensions', { exact: true }).waitFor();
    return press('Enter', told('Exported'));
  });
  async function askForTrigger(): Promise<string> {
    await startOnAll('Edit Captions…');
    await quickPick.choose('Put a Trigger Word First…');
    await titled('Put first');
    await quickPick.type(TRIGGER);
    await quickPick.offers(TRIGGER, LIST_LIMIT_MS);
    return 'Enter';
  }
  // Last, so that no later click can apply it.
  await pressInStages(measure, askForTrigger, {
    'preview of all: first page (target 1,000)': [page, '.monaco-diff-editor .view-line', `^\\s+${TRIGGER}`],
    'preview of all: counted': told('first: change'),
  });
}
