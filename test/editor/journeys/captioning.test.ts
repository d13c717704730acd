import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { drawPicture, FAMILIES } from '../../fixtures/pictures';
import { expectAccessible } from '../rig/accessibility';
import { type Editor, startEditor } from '../rig/editor';
import { collectionFolder } from '../rig/folders';
import { workbenchPage } from '../rig/workbench-page';

const FRESH = Array.from({ length: 20 }, (_, index) => ({
  stem: `a-${10 + index}`,
  family: FAMILIES[index % 3],
}));
const ODD = [
  '<b>bold</b>',
  '青い空と海',
  'غروب الشمس',
  'Donaudampfschifffahrtsgesellschaftskapitänsmützenabzeichenhersteller',
];

let editor: Editor;
let page: ReturnType<typeof workbenchPage>;
const saved = (stem: string) => {
  const path = join(editor.folder, `${stem}.txt`);
  return existsSync(path) ? readFileSync(path, 'utf8').trim() : undefined;
};
const termsIn = (name: string) =>
  editor.webview.getByRole('list', { name, exact: true }).locator('.term').allTextContents();
const keywords = () => termsIn('Keywords');
const suggestions = () => termsIn('Suggestions');
const picture = () => editor.webview.locator('.stage img').getAttribute('alt');
const type = (text: string) => editor.page.keyboard.type(text);

beforeAll(async () => {
  const pictures = await Promise.all(
    FRESH.map(async ({ stem, family }, index) => [`${stem}.png`, await drawPicture(family, 20 + index)]),
  );
  editor = await startEditor(
    await collectionFolder({
      ...Object.fromEntries(pictures),
      'b.png': await drawPicture('sun', 50),
      'b.txt': `one, two, three, ${ODD.join(', ')}\n`,
    }),
  );
  page = workbenchPage(editor);
  await page.open('Caption');
});
afterAll(() => editor.close());

test('twenty pictures are captioned by keyboard alone', async () => {
  const expected = new Map<string, string>();
  // By number, with a typed keyword that starts with a digit.
  for (const { stem, family } of FRESH.slice(0, 10)) {
    await expect.poll(picture).toBe(`${stem}.png`);
    await expect.poll(suggestions).toEqual(expect.arrayContaining(family.keywords));
    await page.press('ArrowDown');
    const shown = await suggestions();
    await page.press(...family.keywords.map((keyword) => `${shown.indexOf(keyword) + 1}`), 'Escape');
    await type(`2019-${stem}`);
    await page.press('Control+Enter');
    expected.set(stem, [...family.keywords, `2019-${stem}`].join(', '));
  }
  // Blind: no key waits for the page.
  for (const { stem, family } of FRESH.slice(10)) {
    await type(`${family.keywords[0]},${family.keywords[1].slice(0, 4)}`);
    await page.press('Tab');
    await type('1girl');
    await page.press('Enter', 'PageDown');
    expected.set(stem, `${family.keywords[0]}, ${family.keywords[1]}, 1girl`);
  }
  await expect.poll(() => new Map(FRESH.map(({ stem }) => [stem, saved(stem)]))).toEqual(expected);
});

test('keywords are reordered, edited and removed, and a sentence outlasts a step', async () => {
  await expect.poll(keywords).toEqual(['one', 'two', 'three', ...ODD]);
  await page.press('ArrowUp', 'Home', 'Shift+ArrowRight', 'Shift+ArrowRight', 'Enter');
  await type('uno');
  await page.press('Enter', 'Home', 'Delete');
  await expect.poll(() => saved('b')).toBe(['three', 'uno', ...ODD].join(', '));
  await page.button('Edit uno').dragTo(page.button('Edit three'));
  await expect.poll(() => saved('b')).toBe(['uno', 'three', ...ODD].join(', '));

  await editor.webview.getByRole('textbox', { name: 'Sentences' }).focus();
  await type('A yellow sun hangs in a red sky.');
  await page.press('PageDown');
  await expect.poll(() => saved('b')).toContain('A yellow sun hangs in a red sky.');
  await expect.poll(keywords).toEqual(FAMILIES[2].keywords);
  expect(saved('grass-1')).toBe('green, stripes, tall grass');
  await page.press('Escape');
});

test('the next uncaptioned picture takes a copy of the last, and Undo takes that back', async () => {
  await page.press('Shift+PageDown', 'Control+d');
  await expect.poll(() => saved('grass-10') ?? saved('grass-9')).toBe('green, stripes, tall grass');
  await page.press('Control+z');
  await expect.poll(keywords).toEqual([]);
  await expect.poll(() => saved('grass-10') ?? saved('grass-9')).toBeUndefined();
});

test('a dismissed suggestion leaves the others their numbers', async () => {
  await expect.poll(async () => (await suggestions()).length).toBeGreaterThan(3);
  await page.press('ArrowDown');
  await editor.webview.locator('.evidence img').first().waitFor();
  const shown = await suggestions();
  await page.press('Shift+Digit1', '2', '3');
  await expect.poll(keywords).toEqual([shown[1], shown[2]]);
  await editor.webview.getByText('1 dismissed').waitFor();
  await expectAccessible(editor);
  await editor.screenshot('caption-suggestions');
});

test('a step draws the picture with its suggestions', async () => {
  const times: number[] = [];
  for (let step = 0; step < 10; step++) {
    await editor.webview.locator('.evidence img').first().waitFor();
    const probe = await editor.webview.locator('body').evaluateHandle((body) => {
      const shown = () =>
        body.querySelector('.slot') && body.querySelector('.stage img')?.getAttribute('alt');
      const before = shown();
      const time = new Promise<number>((resolve) =>
        body.addEventListener(
          'keydown',
          async ({ timeStamp }) => {
            do await new Promise(requestAnimationFrame);
            while (!shown() || shown() === before);
            setTimeout(() => resolve(performance.now() - timeStamp));
          },
          { once: true, capture: true },
        ),
      );
      return { time };
    });
    await page.press('PageDown');
    times.push(Math.round(await probe.evaluate(({ time }) => time)));
    expect(await suggestions()).not.toEqual([]);
  }
  console.log(`From the key to the frame with the next picture and its suggestions: ${times.join(', ')} ms`);
});

test('long, non-Latin and HTML-like keywords show as text in other themes and widths', async () => {
  await page.show('Gallery');
  await page.filter.fill('uno');
  await expect.poll(page.files).toEqual(['b.png']);
  await page.cell('b.png').click();
  await page.show('Caption');
  await expect.poll(keywords).toEqual(['uno', 'three', ...ODD]);
  for (const [theme, width] of [
    ['light', 1280],
    ['high contrast', 800],
  ] as const) {
    await page.setTheme(theme);
    await page.resize(width);
    await editor.webview.locator('.slot').first().hover();
    await editor.screenshot(`caption-${theme}`);
    await expectAccessible(editor);
  }
});
