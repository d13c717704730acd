import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type MockAnswer, startCaptionServer } from '../../fixtures/caption-server';
import { drawPicture } from '../../fixtures/pictures';
import { expectAccessible } from '../rig/accessibility';
import { type Editor, startEditor } from '../rig/editor';
import { folderOf } from '../rig/folders';
import { LOAD_LIMIT_MS } from '../rig/window';
import { workbenchPage } from '../rig/workbench-page';
import { boxesOf } from './drafts.page';

const OWN = 'This one was taken at dusk.';
const SUN = 'A yellow $(zap) sun hangs in a red sky.';
const SEA = 'Blue waves roll across the open sea.';
const GRASS = 'Tall grass grows in a green field.';
const PARAGRAPH = `${GRASS} Long stems lean to one side, as if a breeze had passed. Light falls evenly from above, and no shadow shows.`;

let editor: Editor;
let server: Awaited<ReturnType<typeof startCaptionServer>>;
const saved = (path: string) =>
  existsSync(join(editor.folder, path)) ? readFileSync(join(editor.folder, path), 'utf8').trim() : undefined;
const input = () => editor.page.locator('.quick-input-box input');
/** Without the invisible mark that keeps `$(zap)` from becoming an icon. */
const firstRow = async () => (await editor.quickPick.rows())[0]?.replaceAll('\u2060', '').trim();

function answerWith(answer: MockAnswer): void {
  server.script.answer = answer;
  server.requests.length = 0;
}

/** Streams the first four words of a sentence, and the rest when the returned function is called. */
function holdBack(sentence: string): () => void {
  const text = sentence.split(' ', 4).join(' ');
  let release = () => {};
  const hold = new Promise<void>((resolve) => {
    release = resolve;
  });
  answerWith({ text, hold, rest: sentence.slice(text.length) });
  return release;
}

/** A held answer ends only if the engine hangs up. */
async function expectAborted(): Promise<void> {
  expect(server.requests).not.toEqual([]);
  await Promise.all(server.requests.map(({ closed }) => closed));
}

beforeAll(async () => {
  server = await startCaptionServer();
  const folder = folderOf({
    'a.png': await drawPicture('grass', 1),
    'b.png': await drawPicture('sea', 1),
    'c.png': await drawPicture('sun', 1),
    'sea.png': await drawPicture('sea', 2),
    'sea.txt': '',
    'sun.png': await drawPicture('sun', 2),
    'sun.txt': `${OWN}\n`,
  });
  editor = await startEditor(folder, {
    machineSettings: { 'captionwalk.captionServer': server.url },
    settings: {
      'captionwalk.captionInstruction': 'Mention the lighting.',
      'captionwalk.captionLength': 'long',
    },
  });
});
afterAll(async () => {
  await editor.close();
  server.close();
});

describe('Suggest Caption', () => {
  test('streams a draft, and Escape stops the work', async () => {
    holdBack(SUN);
    await editor.explorer.rightClick('sun.png', 'Suggest Caption');
    // This command is what starts the collection.
    await expect.poll(firstRow, { timeout: LOAD_LIMIT_MS }).toContain('A yellow $(zap)');
    expect(server.requests[0].instruction).toContain('Mention the lighting.');
    await editor.screenshot('writing-draft');
    await editor.quickPick.cancel();
    await expectAborted();
    await expect.poll(editor.workbench.tabs).toEqual([]);
  });

  test('says why there is no sentence, and takes the user’s own', async () => {
    answerWith({ status: 400, message: 'The model is being replaced' });
    await editor.explorer.rightClick('sun.png', 'Suggest Caption');
    await expect.poll(firstRow).toContain('The model is being replaced');
    await editor.screenshot('writing-failed');
    await editor.quickPick.accept();
    await editor.page.getByText('Edit the sentence').waitFor();
    expect(await input().inputValue()).toBe('');
    await editor.quickPick.cancel();
    await expect.poll(editor.workbench.tabs).toEqual([]);
  });

  test('takes no draft for an early Enter, and saves the edited candidate after what was there', async () => {
    const release = holdBack(SUN);
    await editor.explorer.rightClick('sun.png', 'Suggest Caption');
    await expect.poll(firstRow).toContain('A yellow');
    await editor.quickPick.accept();
    await editor.quickPick.accept();
    // The pane shows what is typed once the keys before it have been dealt with.
    await editor.quickPick.type('A');
    await editor.webview.getByText('A', { exact: true }).waitFor();
    await expect.poll(firstRow).toBe('Continue What I Typed');
    await expectAborted();
    expect(saved('sun.txt')).toBe(OWN);

    release();
    await editor.quickPick.accept();
    await expect.poll(firstRow).toBe(SUN);
    await editor.page.getByText(/\d+% · From the caption server/).waitFor();
    await editor.screenshot('writing-candidates');
    await editor.quickPick.accept();
    await editor.page.getByText('Edit the sentence').waitFor();
    await input().press('Backspace');
    await editor.quickPick.type(' at <b>noon</b>.');
    const edited = `${SUN.slice(0, -1)} at <b>noon</b>.`;
    await editor.webview.getByText(edited).waitFor();
    await editor.quickPick.accept();
    await expect.poll(() => saved('sun.txt')).toContain(edited);
    expect(saved('sun.txt')).toContain(OWN);
  });

  test('finishes the sentence at the cursor, in the editor', async () => {
    answerWith(SEA);
    await editor.workbench.openFile('sea.txt');
    await editor.text.type('Blue waves roll');
    await editor.workbench.runCommand('Captionwalk: Suggest Caption');
    await expect.poll(firstRow).toBe(SEA);
    await editor.quickPick.type(' across');
    expect(await input().inputValue()).toBe('Blue waves roll across');
    await expect.poll(editor.quickPick.rows).toContainEqual(expect.stringContaining('Continue What I Typed'));
    await editor.quickPick.accept();
    await expect.poll(editor.workbench.tabs).toEqual(['sea.txt']);
    await expect.poll(editor.text.text).toContain('open sea.');
    expect(saved('sea.txt')).toBe('');
    await editor.text.save();
    expect(saved('sea.txt')).toBe(SEA);
  });
});

describe('the Caption view', () => {
  const page = () => workbenchPage(editor);
  const box = () => boxesOf(editor).sentences;
  const draft = (text: string) => editor.webview.locator('.proposal.writing', { hasText: text });
  const candidate = (text: string) => editor.webview.getByRole('option', { name: text, selected: true });

  test('writes a paragraph with one key, and saves it and steps with another', async () => {
    await page().open('Gallery');
    await page().cell('a.png').dblclick();
    await boxesOf(editor).onPicture('a.png');
    const release = holdBack(PARAGRAPH);
    await page().press('Control+g');
    await draft('Tall grass').waitFor();
    await page().press('Enter', 'Control+Enter');
    await expect.poll(page().announced).toBe('Still writing');
    expect(await box().inputValue()).toBe('');
    release();
    await candidate(PARAGRAPH).waitFor();
    await expectAccessible(editor);
    await editor.screenshot('writing-paragraph');
    await page().press('Control+Enter');
    await boxesOf(editor).onPicture('b.png');
    await expect.poll(() => saved('a.txt')).toBe(PARAGRAPH);
  });

  test('stops writing at a typed key, at Escape and at a step', async () => {
    for (const key of ['x', 'Escape', 'PageDown']) {
      holdBack(SEA);
      await page().press('Control+g');
      await draft('Blue waves').waitFor();
      await page().press(key);
      await expectAborted();
      await editor.webview.locator('.proposals').waitFor({ state: 'hidden' });
      expect(await box().inputValue()).toBe(key === 'x' ? 'x' : '');
      await box().fill('');
    }
    await boxesOf(editor).onPicture('c.png');
    expect([saved('b.txt'), saved('c.txt')]).toEqual([undefined, undefined]);
  });

  test('continues half a sentence without saving it, and Ctrl+Z takes the rest back', async () => {
    await page().press('PageUp');
    await boxesOf(editor).onPicture('b.png');
    answerWith(SEA);
    await editor.text.type('Blue waves');
    await page()
      .button(/^Suggest Caption/)
      .click();
    await candidate(SEA).waitFor();
    expect(saved('b.txt')).toBeUndefined();
    await editor.screenshot('writing-continued');
    await page().press('Enter');
    await expect.poll(() => box().inputValue()).toBe(SEA);
    await page().press('Control+z');
    await expect.poll(() => box().inputValue()).toBe('Blue waves');
    await page().press('Control+Shift+z', 'PageDown');
    await expect.poll(() => saved('b.txt')).toBe(SEA);
  });
});
