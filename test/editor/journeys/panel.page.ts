/** The side panel, found by the roles and labels that a screen reader would use. */
import type { Editor } from '../rig/editor';

export function panelOf({ page, webview }: Editor) {
  const list = (name: string | RegExp) => webview.getByRole('list', { name, exact: true });
  const termsIn = (name: string | RegExp) => list(name).locator('.term').allTextContents();
  const button = (name: string | RegExp) => webview.getByRole('button', { name, exact: true });
  const heading = async (selector: string) => (await webview.locator(selector).allTextContents()).join('');
  const regions = webview.getByRole('listbox', { name: 'Regions of the picture' });

  return {
    async open() {
      await page.getByRole('tab', { name: /^Captionwalk/ }).click();
      await webview.locator('main, .welcome').first().waitFor();
    },
    button,
    termsIn,
    regions,
    /** At shares of the picture's width and height. */
    async clickPicture(across: number, down: number) {
      const { width, height } = await regions.evaluate((element) => element.getBoundingClientRect().toJSON());
      await regions.click({ position: { x: across * width, y: down * height } });
    },
    /** The half of the picture in which a region is lit up, if one is. */
    litSide: () =>
      webview.locator('.spotlight').evaluateAll(([spot]) => {
        if (!spot) return undefined;
        return Number.parseFloat(spot.style.left) + Number.parseFloat(spot.style.width) / 2 < 50
          ? 'left'
          : 'right';
      }),
    announced: () => webview.getByRole('status').textContent(),
    text: () => webview.locator('body').innerText(),
    picture: () => heading('.picture h2'),
    keywords: () => termsIn('Keywords'),
    suggestions: () => termsIn('Suggestions'),
    suggestion: (term: string) => button(new RegExp(`^Add ${term}, <?\\d+% confidence$`)),
    keywordInput: webview.getByRole('combobox', { name: /^Add keywords/ }),
    search: webview.getByRole('textbox', { name: 'Search the vocabulary' }),
    term: () => heading('h3'),
    /** The related terms of the term on show, or the terms that the search found. */
    terms: () => termsIn(/terms$/),
    visit: (term: string) => button(new RegExp(`^${term}, \\d+ pictures?$`)).click(),
    /** The files in a grid whose pictures have been drawn. */
    pictures: (name: string) =>
      list(name)
        .locator('img')
        .evaluateAll((images) => images.filter((image) => image.naturalWidth > 0).map((image) => image.alt)),
    /** The label of what has the keyboard. */
    focused: () =>
      webview.locator('body').evaluate(() => {
        const element = document.hasFocus() ? document.activeElement : null;
        return element?.getAttribute('aria-label') ?? element?.textContent;
      }),
  };
}
