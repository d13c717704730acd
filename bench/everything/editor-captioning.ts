import { basename, join } from 'node:path';
import type { Editor } from '../../test/editor/rig/editor';
import type { Measure } from './sheet';
import { type Sight, stopwatch } from './stopwatch';
import { type Subject, TURNS } from './subject';

/** In the text editor, and the panel beside it. That shows no Goes With for pictures in one language. */
export async function timeCaptioning(editor: Editor, subject: Subject, measure: Measure) {
  const { folder, sidecar, preset, hasKeywords } = subject;
  const { page, webview, workbench, text } = editor;
  const { press, click, find, run } = stopwatch(editor);
  const name = basename(sidecar);

  await measure('opening, until settled', () =>
    find(join(folder, sidecar), name, [page, '.statusbar-item', 'captioned']),
  );
  await measure(
    'completion',
    async () => {
      await text.focus();
      const time = await press(',', [page, '.suggest-widget.visible .monaco-list-row', '%']);
      await text.press('Escape');
      await text.press('ControlOrMeta+z');
      return time;
    },
    TURNS,
  );
  await measure('hover', async () => {
    await text.press('ControlOrMeta+Home');
    return run('Show or Focus Hover', [page, '.monaco-hover img']);
  });
  await measure('references', async () => {
    await text.press('Escape');
    return run('References: Find All References', [page, '.sidebar .message', 'results? in']);
  });
  await measure('panel', () =>
    click(page.getByRole('tab', { name: /^Captionwalk/ }), [webview, '[aria-label=Suggestions] .term']),
  );
  await measure('similar terms', () =>
    run('Captionwalk: Show Similar Terms', [webview, '[aria-label="Related terms"] .term']),
  );
  await workbench.runCommand('View: Toggle Primary Side Bar Visibility');

  await measure('describe', async () => {
    const hasNothingToSay = hasKeywords && preset !== 'default';
    const sight: Sight = hasNothingToSay
      ? [page, '.notifications-toasts', 'no sentences']
      : [page, '.quick-input-list .monaco-list-row', '%'];
    const time = await run('Captionwalk: Suggest Caption', sight);
    if (!hasNothingToSay) await editor.quickPick.cancel();
    return time;
  });
  await workbench.runCommand('Notifications: Clear All Notifications');
  await measure('suggestions', async () => {
    const time = await run('Captionwalk: Suggest Keywords', [
      page,
      '.quick-input-list .monaco-list-row',
      '%',
    ]);
    await editor.quickPick.cancel();
    return time;
  });
  await measure('next caption', () =>
    run('Captionwalk: Next Caption', [page, `.monaco-editor[data-uri$=".txt"]:not([data-uri$="${name}"])`]),
  );
  await workbench.runCommand('View: Revert and Close Editor');
}
