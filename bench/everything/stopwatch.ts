/** Times a user's step from the key or click to the frame that shows its result. Playwright's own waits poll too seldom. */
import { setTimeout as delay } from 'node:timers/promises';
import type { FrameLocator, Locator, Page } from 'playwright-core';
import type { Editor } from '../../test/editor/rig/editor';
import type { Measure } from './sheet';

/** An element that matches a selector, and a pattern for its text. */
export type Sight = [root: Page | FrameLocator, selector: string, text?: string];

/** For the watch to be in place before the step is taken. */
const ARMING_MS = 100;
const POLL_MS = 15;

/** Runs in the page. */
function timeOfSight(body: Element, [selector, text]: string[]): Promise<number> {
  return new Promise((resolve) => {
    const timer = setInterval(() => {
      const shown = [...body.querySelectorAll(selector)].filter((element) => element.checkVisibility());
      if (!shown.some((element) => new RegExp(text).test(element.textContent))) return;
      clearInterval(timer);
      requestAnimationFrame(() => resolve(Date.now()));
    }, 4);
  });
}

async function sightOf([root, selector, text = '']: Sight): Promise<number> {
  const body = root.locator('body');
  while ((await body.count()) === 0) await delay(POLL_MS);
  return body.evaluate(timeOfSight, [selector, text]);
}

export function stopwatch({ page }: Editor) {
  /** The time to each of several sights, from one act. */
  function steps(act: () => Promise<unknown>, ...sights: Sight[]): Promise<number>[] {
    const started = delay(ARMING_MS).then(async () => {
      const start = Date.now();
      await act();
      return start;
    });
    return sights.map(async (sight) => {
      const [start, end] = await Promise.all([started, sightOf(sight)]);
      if (end < start) throw new Error(`${sight[1]} was on show already.`);
      return end - start;
    });
  }
  const step = (act: () => Promise<unknown>, sight: Sight) => steps(act, sight)[0];
  /** Measures a key that shows one result after another. If the first is skipped, so are the rest. */
  async function pressInStages(
    measure: Measure,
    prepare: () => Promise<string>,
    stages: Record<string, Sight>,
  ) {
    let times: Promise<number>[] | undefined;
    const [first, ...later] = Object.keys(stages);
    await measure(first, async () => {
      const key = await prepare();
      times = steps(() => page.keyboard.press(key), ...Object.values(stages));
      // A later stage may fail before it is waited for.
      void Promise.allSettled(times);
      return times[0];
    });
    for (const [at, time] of times?.slice(1).entries() ?? []) await measure(later[at], () => time);
  }
  const press = (key: string, sight: Sight) => step(() => page.keyboard.press(key), sight);
  async function click(target: Locator, sight: Sight): Promise<number> {
    await target.hover();
    return step(() => Promise.all([page.mouse.down(), page.mouse.up()]), sight);
  }
  /** A row of the open quick pick. */
  const choose = (label: string, sight: Sight) =>
    click(page.locator('.quick-input-list .label-name').getByText(label, { exact: true }).first(), sight);
  async function find(query: string, label: string, sight: Sight): Promise<number> {
    await page.locator('.command-center-center').click();
    await page.locator('.quick-input-box input').fill(query);
    return choose(label, sight);
  }
  return {
    step,
    press,
    pressInStages,
    click,
    choose,
    find,
    run: (name: string, sight: Sight) => find(`>${name}`, name, sight),
  };
}
