/** Random sequences of a user's steps, held to a model of where each typed word must be. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { drawPicture } from '../../fixtures/pictures';
import { type Editor, startEditor } from '../rig/editor';
import { folderOf } from '../rig/folders';
import { workbenchPage } from '../rig/workbench-page';
import { boxesOf } from './drafts.page';

const SEED = Number(process.env.SEED ?? 14);
const START = {
  a: 'one, two\n',
  b: 'sky, sea. A boat lies on the beach.\n',
  c: '#red #blue',
  d: 'cat, dog\r\n',
};
const STEMS = Object.keys(START);
const OTHER_VIEWS = ['Gallery', 'Next', 'Keyword', 'Search', 'Vocabulary', 'Audit'];

let editor: Editor;
let page: ReturnType<typeof workbenchPage>;
let boxes: ReturnType<typeof boxesOf>;

beforeAll(async () => {
  const files = {};
  for (const [index, stem] of STEMS.entries()) {
    files[`${stem}.png`] = await drawPicture('sun', 70 + index);
    files[`${stem}.txt`] = START[stem];
  }
  editor = await startEditor(folderOf(files));
  page = workbenchPage(editor);
  boxes = boxesOf(editor);
  await page.open('Caption');
});
afterAll(() => editor.close());

const byStem = <T>(valueFor: (stem: string) => T) =>
  Object.fromEntries(STEMS.map((stem) => [stem, valueFor(stem)]));
const textOf = (stem: string) => readFileSync(join(editor.folder, `${stem}.txt`), 'utf8');
const wordsIn = (text: string) => (text.match(/word\d+/g) ?? []).sort();

const model = {
  stem: STEMS[0],
  typed: 0,
  keywordDrafts: byStem((): string[] => []),
  /** Only the picture on show can have one, since leaving its box saves it. */
  sentenceDraft: [] as string[],
  done: [] as { stem: string; words: string[] }[],
  undone: [] as { stem: string; words: string[] }[],
};

function save(draft: string[]) {
  if (draft.length === 0) return;
  model.done.push({ stem: model.stem, words: draft.splice(0) });
  model.undone = [];
}

function newWord(draft: string[]) {
  draft.push(`word${++model.typed}`);
  return draft.at(-1);
}

const arrive = () => boxes.onPicture(`${model.stem}.png`);

/** Each file has just its own saved words, and the view just its picture's words and drafts. */
async function check() {
  const saved = byStem((stem) =>
    model.done.flatMap((entry) => (entry.stem === stem ? entry.words : [])).sort(),
  );
  await arrive();
  const drafted = model.sentenceDraft;
  await expect
    .poll(() => byStem((stem) => wordsIn(textOf(stem)).filter((word) => !drafted.includes(word))))
    .toEqual(saved);
  await expect
    .poll(async () => wordsIn(await boxes.keywords.inputValue()))
    .toEqual(model.keywordDrafts[model.stem].toSorted());
  const chips = editor.webview.getByRole('list', { name: 'Keywords', exact: true });
  await expect
    .poll(async () => wordsIn(`${await chips.innerText()} ${await boxes.sentences.inputValue()}`))
    .toEqual([...saved[model.stem], ...drafted].sort());
}

async function walkHistory(key: string, from: typeof model.done, to: typeof model.done) {
  const entry = from.pop();
  if (!entry) return;
  await page.press(key);
  to.push(entry);
  model.stem = entry.stem;
  await check();
}

async function leaveBoxes() {
  await editor.webview.locator('.caption-view').focus();
  save(model.sentenceDraft);
}

const steps = {
  async keyword(choice: number) {
    const ending = ['', ',', '\n'][choice % 3];
    await boxes.keywords.press('End');
    save(model.sentenceDraft);
    await editor.page.keyboard.type(` ${newWord(model.keywordDrafts[model.stem])}${ending}`);
    if (ending) save(model.keywordDrafts[model.stem]);
  },
  async sentence(choice: number) {
    await boxes.sentences.press('Control+End');
    await editor.page.keyboard.type(
      `\nA horse stands by the ${newWord(model.sentenceDraft)}${choice % 2 ? '.' : ''}`,
    );
  },
  async step(choice: number) {
    const index = STEMS.indexOf(model.stem);
    const forward = index === 0 || (index < STEMS.length - 1 && choice < 3);
    if (choice % 2) await page.press(forward ? 'PageDown' : 'PageUp');
    else {
      await page.button(forward ? /^Next \(/ : /^Previous \(/).click();
      save(model.sentenceDraft);
    }
    save(model.keywordDrafts[model.stem]);
    save(model.sentenceDraft);
    model.stem = STEMS[index + (forward ? 1 : -1)];
    await arrive();
  },
  async view(choice: number) {
    await page.show(OTHER_VIEWS[choice]);
    save(model.sentenceDraft);
    await page.show('Caption');
    await check();
  },
  async reload() {
    await check();
    await boxes.reload(`${model.stem}.png`);
    await check();
    await boxes.sentences.click();
    await leaveBoxes();
  },
  async undo() {
    await leaveBoxes();
    await walkHistory('Control+z', model.done, model.undone);
  },
  async redo() {
    await leaveBoxes();
    await walkHistory('Control+Shift+z', model.undone, model.done);
  },
};

/** A redo is worth most straight after an undo. */
const phrases = fc.constantFrom(
  'keyword',
  'keyword',
  'sentence',
  'step',
  'step',
  'view',
  'undo',
  'undo redo',
  'undo undo redo',
);
const choices = fc.nat(5);

test(`every typed word is in its own file or draft, and undoing everything restores the start (seed ${SEED})`, async () => {
  const drawn = fc.sample(fc.tuple(phrases, choices), { seed: SEED, numRuns: 60, unbiased: true });
  // A reload takes seconds, so there are just two, each with text in both boxes.
  for (const at of [40, 20]) drawn.splice(at, 0, ['keyword sentence reload', 0]);
  const taken = [];
  await arrive();
  for (const [phrase, choice] of drawn)
    for (const name of phrase.split(' ')) {
      taken.push(`${name} ${choice}`);
      await steps[name](choice).catch((cause) => {
        throw new Error(`After ${taken.join(', ')}: ${cause.message}`, { cause });
      });
    }

  await leaveBoxes();
  await check();
  expect(model.done.length).toBeGreaterThan(0);
  while (model.done.length > 0) await steps.undo();
  expect(byStem(textOf)).toEqual(START);

  await page.show('Gallery');
  for (const stem of STEMS) {
    await page.cell(`${stem}.png`).dblclick();
    model.stem = stem;
    await check();
    await page.show('Gallery');
  }
}, 300_000);
