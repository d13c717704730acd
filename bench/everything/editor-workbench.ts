import type { Editor } from '../../test/editor/rig/editor';
import { workbenchPage } from '../../test/editor/rig/workbench-page';
import type { Measure } from './sheet';
import { stopwatch } from './stopwatch';
import { type Subject, TURNS } from './subject';

export async function timeWorkbench(editor: Editor, { count, terms }: Subject, measure: Measure) {
  const { page, webview } = editor;
  const { step, press, pressInStages, click, run } = stopwatch(editor);
  const { filter, grid } = workbenchPage(editor);
  const tab = (name: string) => webview.getByRole('tab', { name, exact: true });
  const cell = (place: number) => `[aria-setsize="${count}"][aria-posinset="${place}"]`;
  async function clearFilter(): Promise<void> {
    await filter.fill('');
    await grid.locator(cell(1)).waitFor();
  }

  await measure('gallery', () => run('Captionwalk: Open Workbench', [webview, '.picture-grid img']));
  await measure(
    'gallery: filter',
    async (turn) => {
      await filter.focus();
      const type = () => page.keyboard.insertText(JSON.stringify(terms[turn]));
      const time = await step(type, [webview, `.picture-grid [aria-setsize]:not([aria-setsize="${count}"])`]);
      await clearFilter();
      return time;
    },
    TURNS,
  );
  await measure(
    'gallery: scroll',
    async (turn) => {
      await grid.focus();
      return turn % 2 === 0 ? press('End', [webview, cell(count)]) : press('Home', [webview, cell(1)]);
    },
    TURNS,
  );
  async function selectNothing(): Promise<string> {
    await grid.press('Escape');
    await webview.locator('.inspector .legend').waitFor();
    return 'ControlOrMeta+a';
  }
  await pressInStages(measure, selectNothing, {
    'gallery: select all': [webview, '.inspector h2', `^${count.toLocaleString('en')} of`],
    'gallery: keywords of all': [webview, '.inspector .sections > *'],
  });
  await measure('search', async () => {
    await grid.locator(cell(1)).click();
    return press('f', [webview, '[aria-label=Results] [role=option]']);
  });
  await measure('caption view', () => click(tab('Caption'), [webview, '.slots .slot']));
  await measure('vocabulary', () => click(tab('Vocabulary'), [webview, '[aria-label=Terms] [role=option]']));
  await measure('candidates', async () => {
    await tab('Keyword').click();
    return click(webview.locator('.offered .chip').first(), [webview, '.term-view .tick-grid [role=option]']);
  });
  await measure('next', () => click(tab('Next'), [webview, '.next-view .groups li']));
}

/** These come last, since the engine goes on with one that was given up on. */
export async function timeChecks(editor: Editor, _: Subject, measure: Measure) {
  const { page, webview } = editor;
  const { run } = stopwatch(editor);
  await measure('audit', () => run('Captionwalk: Audit Captions', [webview, '.audit .tally', 'finding']));
  await measure('eval', () => run('Captionwalk: Evaluate My Captions', [page, '.tab', 'Evaluation']));
}
