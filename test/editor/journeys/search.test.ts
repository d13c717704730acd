import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { drawPicture } from '../../fixtures/pictures';
import { seedMeanings } from '../../fixtures/seeded-meanings';
import { expectAccessible } from '../rig/accessibility';
import { type Editor, startEditor } from '../rig/editor';
import { collectionFolder, folderOf } from '../rig/folders';
import { workbenchPage } from '../rig/workbench-page';

const KEYWORD = '<b>dusk</b>';
let editor: Editor;
let bench: ReturnType<typeof workbenchPage>;

const grid = () => editor.webview.getByRole('listbox', { name: 'Results' });
const results = () =>
  grid()
    .getByRole('option')
    .evaluateAll((cells) => cells.map((cell) => cell.dataset.file));
const cell = (file: string) => grid().locator(`[data-file="${file}"]`);
const heading = (name: string) => editor.webview.getByRole('heading', { name, exact: true }).waitFor();
const words = () => editor.webview.getByRole('textbox', { name: 'Search in plain words' });
const searches = () => editor.webview.getByRole('list', { name: 'Searches' }).getByRole('listitem');
const tagged = () =>
  readdirSync(editor.folder)
    .filter(
      (name) => name.endsWith('.txt') && readFileSync(join(editor.folder, name), 'utf8').includes(KEYWORD),
    )
    .map((name) => name.replace('.txt', '.png'));

async function round(number: number) {
  await heading(`Round ${number}`);
  await editor.webview.locator('[aria-busy=false] [role=option]').first().waitFor();
  return results();
}

beforeAll(async () => {
  editor = await startEditor(await collectionFolder(), { settings: { 'files.simpleDialog.enable': true } });
  bench = workbenchPage(editor);
  await bench.open();
});
afterAll(() => editor.close());

test('a search is refined twice, and its finds get a keyword in one step that can be undone', async () => {
  const before = readdirSync(editor.folder);
  await editor.explorer.rightClick('grass-1.png', 'Find Similar');
  const first = await round(1);
  expect(first).toHaveLength(20);
  expect(first.slice(0, 5).join()).toMatch(/^(grass-\d+\.png,?){5}$/);
  await cell(first[0]).click();
  await bench.press('ArrowRight', 'y', 'y');
  await cell(first[14]).dblclick();
  await editor.webview.getByRole('option', { name: `${first[14]}, wrong` }).waitFor();
  await bench.press('Enter');

  const second = await round(2);
  expect(second.filter((file) => [...first.slice(0, 3), first[14], 'grass-1.png'].includes(file))).toEqual(
    [],
  );
  await bench.press('y', 'y', 'w', 'Enter');
  const third = await round(3);
  expect(third).toHaveLength(8);
  expect(third.filter((file) => second.includes(file))).toEqual([]);

  await bench.press('Backspace');
  expect(await round(2)).toEqual(second);
  await editor.webview.getByText('2 right, 18 wrong').waitFor();
  await heading('5 marked right');
  await bench.press('k');
  await editor.page.keyboard.type(`${KEYWORD},`);
  await expect.poll(() => tagged().sort()).toEqual([...first.slice(0, 3), ...second.slice(0, 2)].sort());
  await editor.webview.getByRole('list', { name: 'Shared keywords' }).getByText(KEYWORD).waitFor();
  for (const theme of ['light', 'dark'] as const) {
    await bench.setTheme(theme);
    await expectAccessible(editor);
    await editor.screenshot(`search-${theme}`);
  }
  await bench.resize(760);
  await bench.button('Step Back').waitFor();
  await expectAccessible(editor);
  await editor.screenshot('search-narrow');
  await bench.resize(1280);
  await grid().press('Control+z');
  await expect.poll(tagged).toEqual([]);
  await expect.poll(() => readdirSync(editor.folder)).toEqual(before);
});

test('terms, a picture from elsewhere and a region start searches, under the filter', async () => {
  await bench.button('New Search').click();
  await bench.filter.fill('uncaptioned');
  await editor.webview.getByRole('combobox', { name: 'Search by terms' }).fill('waves,');
  await expect.poll(() => round(1)).toHaveLength(9);
  const byTerm = await results();
  expect(byTerm.slice(0, 3).sort()).toEqual(['sea-10.png', 'sea-11.png', 'sea-9.png']);
  await bench.filter.fill('');

  const elsewhere = folderOf({ 'holiday.png': await drawPicture('sun', 20) });
  await editor.workbench.runCommand('Captionwalk: Find Similar to a File…');
  await expect.poll(editor.quickPick.rows).toContain('..');
  await editor.page.locator('.quick-input-box input').fill(`${elsewhere}/`);
  await editor.quickPick.choose('holiday.png');
  await editor.webview.getByRole('img', { name: /holiday\.png$/ }).waitFor();
  await expect.poll(async () => (await results())[0]).toMatch(/^sun-/);
  await editor.screenshot('search-elsewhere');

  await bench.show('Gallery');
  await bench.cell('grass-2.png').click();
  await bench.press('f');
  expect((await round(1))[0]).toMatch(/^grass-/);
  await bench.show('Gallery');
  await bench.cell('sea-2.png').dblclick();
  await bench.view('Caption').getByRole('combobox', { name: 'Add keywords' }).press('Control+f');
  await editor.webview.getByRole('listbox', { name: 'Regions of the picture' }).press('Home');
  await editor.webview.getByRole('option', { name: /^Region 1/, selected: true }).waitFor();
  expect((await round(1))[0]).toMatch(/^sea-/);
});

test('the history has one entry for all the rounds of a search, and is cleared', async () => {
  await editor.workbench.runCommand('Captionwalk: Show Search History');
  await searches().getByText('2 rounds · 5 right, 19 wrong').waitFor();
  expect(await searches().count()).toBe(1);
  await searches().locator('img').nth(5).waitFor();
  await expectAccessible(editor);
  await editor.screenshot('search-history');
  await editor.workbench.runCommand('Captionwalk: Clear Search History');
  await editor.page.getByRole('dialog').getByRole('button', { name: 'Clear' }).click();
  await editor.webview.getByText('No searches yet.').waitFor();
});

test('with no model, plain words are sought in captions, and the view says what would find more', async () => {
  await bench.button('Back to Search').click();
  await bench.button('New Search').click();
  await words().fill('herons');
  await words().press('Enter');
  await editor.webview.getByText('No caption or file name has these words.').waitFor();
  await editor.webview.getByText(/^Only the words of captions and file names are searched/).waitFor();
  await editor.screenshot('search-no-model');
  await words().fill('herons on a wave');
  await words().press('Enter');
  await expect.poll(results).toEqual(Array(8).fill(expect.stringMatching(/^sea-/)));
});

test('the side panel opens the workbench on a search', async () => {
  await editor.workbench.runCommand('View: Close All Editors');
  await editor.explorer.select('sun-3.png');
  await editor.page.getByRole('tab', { name: /^Captionwalk/ }).click();
  await bench.button('Find Similar').click();
  await expect.poll(editor.workbench.tabs).toContain('Workbench: pictures');
  await editor.page.getByRole('tab', { name: /^Explorer/ }).click();
  await expect.poll(async () => (await results())[0]).toMatch(/^sun-/);
});

test('plain words lead from an empty filter to a search with feedback, and a refused text loses nothing', async () => {
  await editor.close();
  const [folder, store, modelFolder] = [await collectionFolder(), folderOf({}), folderOf({})];
  const shows = { sea: 'heron', sun: 'dogs snow', grass: 'dogs lawn' };
  const pictures = readdirSync(folder).filter((file) => file.endsWith('.png'));
  const items = Object.fromEntries(pictures.map((file) => [file, shows[file.split('-')[0]]]));
  const [dogs, heron] = ['dogs in snow', '<b>heron</b>'];
  await seedMeanings({ folder, store, modelFolder }, { items, texts: { [dogs]: dogs, [heron]: 'heron' } });
  const machineSettings = { 'captionwalk.store': store, 'captionwalk.modelFolder': modelFolder };
  editor = await startEditor(folder, { machineSettings });
  bench = workbenchPage(editor);
  await bench.open();
  const fiveOf = (family: string) => Array(5).fill(expect.stringMatching(`^${family}-`));

  await bench.filter.fill(dogs);
  await bench.button('Search in Plain Words').waitFor();
  await editor.screenshot('search-offer');
  await bench.button('Search in Plain Words').click();
  await expect.poll(async () => (await bench.files()).slice(0, 5)).toEqual(fiveOf('sun'));
  await editor.webview.getByText(/^These results are partial/).waitFor({ state: 'hidden' });
  await expectAccessible(editor);
  await editor.screenshot('search-gallery');

  await bench.button('Refine in Search').click();
  const first = await round(1);
  expect(first.slice(0, 5)).toEqual(fiveOf('sun'));
  await cell(first[0]).click();
  await bench.press('ArrowRight', 'y', 'Enter');
  const second = await round(2);
  expect(second.slice(0, 5)).toEqual(fiveOf('sun'));
  await bench.press('y');
  await heading('3 marked right');

  const tooLong = 'dogs in snow '.repeat(40);
  await words().fill(tooLong);
  await words().press('Enter');
  await editor.webview
    .getByRole('alert')
    .getByText(/too long/)
    .waitFor();
  expect([await words().inputValue(), await results()]).toEqual([tooLong, second]);
  await heading('3 marked right');
  await expectAccessible(editor);
  await editor.screenshot('search-refused');

  await words().fill(heron);
  await words().press('Enter');
  await heading('0 marked right');
  expect((await round(1)).slice(0, 5)).toEqual(fiveOf('sea'));
  await editor.webview.getByText(`“${heron}”`).waitFor();
  await bench.button('Show Search History').click();
  await searches().getByText(`“${dogs}”`).waitFor();
  await searches().getByText('2 rounds · 3 right, 0 wrong').waitFor();
});
