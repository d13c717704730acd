/** The Edit Captions command with the steps that it offers, and Mark as Reviewed. */

import * as vscode from 'vscode';
import type { KeywordEdit } from '../../protocol/editing';
import { counted, listed, messageOf, quoted, splitKeywords } from '../../protocol/wording';
import { activeFile } from '../command';
import type { EngineClients } from '../engine-clients';
import {
  byCount,
  type Choice,
  type KeywordTarget,
  TickList,
  typedChoices,
} from '../keywords/keyword-choices';
import { withoutIcons, withoutLinks } from '../markup';
import { inform, showFailure } from '../notify';
import { previewThenApply } from './preview';
import { type BatchScope, chooseItems, itemsIn, scopeOf } from './scope';

const COMMONEST = 50;
/** The editor sends every row to the window in one go. */
const MOST_ROWS = 500;

/** Any number of the collection's keywords. A large one is listed in part, and typing finds the rest. */
function tickTerms({ collection, path }: KeywordTarget, title: string): Promise<string[] | undefined> {
  const pick = vscode.window.createQuickPick<Choice>();
  const ticks = new TickList(pick, undefined, () => {});
  const termsFor = (query?: string) =>
    collection.engine.terms({ query, top: MOST_ROWS, within: path, keywordsOnly: true });
  const commonest = termsFor();

  async function draw(): Promise<void> {
    const typed = pick.value.trim();
    const listed = await commonest;
    const isPartial = listed.length === MOST_ROWS;
    const terms = typed && isPartial ? await termsFor(typed) : listed;
    await ticks.show(terms.map(byCount(collection)), () => typed === pick.value.trim());
    pick.placeholder =
      listed.length === 0
        ? 'These captions have no keywords. Replace Text changes the words of sentences'
        : `Tick one or more${isPartial ? ', or type to find rarer ones' : ''}`;
  }

  Object.assign(pick, { title, ignoreFocusOut: true });
  return answerTo(pick, draw, () => ticks.ticked);
}

/** Shows a pick, drawn anew at each key, until it is accepted with some keywords or closed. */
function answerTo(pick: vscode.QuickPick<Choice>, draw: () => Promise<void>, chosen: () => string[]) {
  pick.onDidChangeValue(() => draw().catch(showFailure));
  pick.show();
  draw().catch(showFailure);
  return new Promise<string[] | undefined>((resolve) => {
    pick.onDidAccept(() => {
      const keywords = chosen();
      if (keywords.length > 0) resolve(keywords);
    });
    pick.onDidHide(() => resolve(undefined));
  }).finally(() => pick.dispose());
}

/** A term of the vocabulary, or keywords as they were typed, between commas. */
function typeKeywords(
  target: KeywordTarget,
  title: string,
  placeholder = 'Choose a keyword, or type several with commas',
): Promise<string[] | undefined> {
  const pick = vscode.window.createQuickPick<Choice>();
  /** The text that the rows on show were found for, which may be a key behind the box. */
  let shownFor: string | undefined;

  async function draw(): Promise<void> {
    const typed = pick.value.trim();
    const { collection, path } = target;
    const rows = typed
      ? await typedChoices(target, typed)
      : (await collection.engine.terms({ top: COMMONEST, within: path, offered: true })).map(
          byCount(collection),
        );
    if (typed !== pick.value.trim()) return;
    shownFor = typed;
    pick.items = rows;
  }

  Object.assign(pick, { title, placeholder, ignoreFocusOut: true });
  return answerTo(pick, draw, () => {
    const typed = pick.value.trim();
    const term = shownFor === typed ? pick.selectedItems.at(0)?.term : undefined;
    const keywords = splitKeywords(typed);
    // The rows are for the last keyword in the box, so the chosen one replaces that alone.
    return term === undefined ? keywords : [...keywords.slice(0, -1), term];
  });
}

export async function markReviewed(
  collections: EngineClients,
  clicked: unknown = activeFile(),
  selection?: unknown,
) {
  if (!clicked) return void inform('Open an item or its caption first, or right-click in the Explorer.');
  const scope = await scopeOf(collections, clicked, selection);
  if (!scope) return;
  const { engine } = scope.collection;
  const items = await engine.items(await itemsIn(scope));
  const files = items.filter(({ unreviewed }) => unreviewed).map(({ file }) => file);
  await engine.markReviewed(files);
  void inform(
    files.length > 0
      ? `Marked ${counted(files.length, 'caption')} as reviewed.`
      : 'Nothing there is unreviewed.',
  );
}

interface TitledEdit {
  title: string;
  edit: KeywordEdit;
}

const named = (keywords: string[]) => listed(keywords.map(quoted));
const askText = (title: string, options: vscode.InputBoxOptions) =>
  vscode.window.showInputBox({ title, ignoreFocusOut: true, ...options });

interface OfferedStep extends vscode.QuickPickItem {
  /** Asks for what the step needs, and resolves to nothing on Escape. */
  ask(target: KeywordTarget): Promise<TitledEdit | undefined>;
}

async function askSort(title: string, edit: KeywordEdit, note = ''): Promise<TitledEdit | undefined> {
  const kept = await askText(title, {
    prompt: `How many leading keywords stay in front?${note}`,
    value: '0',
    validateInput: (typed) => (/^\s*\d+\s*$/.test(typed) ? undefined : 'Type a whole number.'),
  });
  return kept === undefined ? undefined : { title, edit: { ...edit, sortAfter: Number(kept) } };
}

const STEPS: OfferedStep[] = [
  {
    label: 'Add Keywords…',
    async ask(target) {
      const add = await typeKeywords(target, 'Add keywords');
      return add && { title: `Add ${named(add)}`, edit: { add } };
    },
  },
  {
    label: 'Remove Keywords…',
    async ask(target) {
      const remove = await tickTerms(target, 'Remove keywords');
      return remove && { title: `Remove ${named(remove)}`, edit: { remove } };
    },
  },
  {
    label: 'Remove by Pattern…',
    description: '* hair',
    async ask() {
      const prompt = '* stands for any characters and ? for one. Commas separate patterns.';
      const removeMatching = splitKeywords((await askText('Remove by pattern', { prompt })) ?? '');
      if (removeMatching.length === 0) return undefined;
      return { title: `Remove ${named(removeMatching)}`, edit: { removeMatching } };
    },
  },
  {
    label: 'Rename or Merge Keywords…',
    async ask(target) {
      const terms = await tickTerms(target, 'Rename a keyword, or merge several');
      const names = terms && (await typeKeywords(target, 'The new name', 'Choose or type one keyword'));
      if (!terms || !names) return undefined;
      if (names.length > 1) throw new Error('The new name must be one keyword, with no comma.');
      return renaming(terms, names[0]);
    },
  },
  { label: 'Replace Text…', description: 'anywhere in a caption', ask: () => askReplacement(false) },
  { label: 'Replace by Regular Expression…', ask: () => askReplacement(true) },
  {
    label: 'Put a Trigger Word First…',
    description: 'adds it where it is lacking',
    async ask(target) {
      const add = await typeKeywords(target, 'Put first');
      return add && { title: `Put ${named(add)} first`, edit: { add, front: add } };
    },
  },
  {
    label: 'Move to the Front…',
    async ask(target) {
      const front = await typeKeywords(target, 'Move to the front');
      return front && { title: `Move ${named(front)} to the front`, edit: { front } };
    },
  },
  { label: 'Sort Keywords…', ask: () => askSort('Sort keywords', {}) },
  { label: 'Drop Repeats', ask: async () => ({ title: 'Drop repeats', edit: { dropRepeats: true } }) },
  {
    label: 'Underscores to Spaces',
    description: 'sparing ^_^',
    ask: async () => ({ title: 'Underscores to spaces', edit: { spaces: true } }),
  },
];

const LIST_STEPS: OfferedStep[] = [
  {
    label: 'Replace Aliases',
    description: 'by their tags in the list',
    ask: async () => ({ title: 'Replace aliases', edit: { canonical: true } }),
  },
  {
    label: 'Add Implied Tags',
    description: 'and parents in a keyword tree',
    ask: async () => ({ title: 'Add implied tags', edit: { imply: true } }),
  },
];

const categorySteps = (categories: string[]): OfferedStep[] => [
  {
    label: 'Remove Categories…',
    async ask() {
      const ticked = await vscode.window.showQuickPick(
        categories.map((name) => ({ label: withoutIcons(name), name })),
        { title: 'Remove the tags of these categories', canPickMany: true, ignoreFocusOut: true },
      );
      const removeCategories = ticked?.map(({ name }) => name) ?? [];
      if (removeCategories.length === 0) return undefined;
      return { title: `Remove the tags in ${named(removeCategories)}`, edit: { removeCategories } };
    },
  },
  {
    label: 'Sort by Category…',
    ask: () =>
      askSort('Sort by category', { sortBy: 'category' }, ' A trigger word that is in no list always does.'),
  },
];

export function renaming(terms: string[], to: string): TitledEdit {
  return {
    title: `Rename ${named(terms)} to ${quoted(to)}`,
    edit: { rename: terms.map((from) => ({ from, to })) },
  };
}

async function askReplacement(regex: boolean): Promise<TitledEdit | undefined> {
  const from = await askText(regex ? 'Find by regular expression' : 'Find text', {
    validateInput: regex ? faultOfRegex : undefined,
  });
  if (!from) return undefined;
  const prompt = `Leave it empty to delete.${regex ? ' $1 is the first group.' : ''}`;
  const to = await askText('Replace with', { prompt });
  if (to === undefined) return undefined;
  const letterCase = await vscode.window.showQuickPick(
    [
      { label: 'Match Case', ignoreCase: false },
      { label: 'Ignore Case', ignoreCase: true },
    ],
    { title: 'Letter case', ignoreFocusOut: true },
  );
  if (!letterCase) return undefined;
  return {
    title: `Replace ${quoted(from)} with ${quoted(to)}`,
    edit: { replace: { from, to, regex, ignoreCase: letterCase.ignoreCase } },
  };
}

function faultOfRegex(source: string): string | undefined {
  try {
    RegExp(source);
    return undefined;
  } catch (error) {
    return withoutLinks(messageOf(error));
  }
}

export async function editCaptions(scope: BatchScope): Promise<void> {
  const files = await chooseItems(scope, 'Edit');
  if (!files) return;
  const { collection, within } = scope;
  const title = `Edit the captions of ${counted(files.length, collection.noun)}`;
  const categories = await collection.engine.tagCategories();
  const steps = [
    ...STEPS,
    ...(categories ? LIST_STEPS : []),
    ...(categories?.length ? categorySteps(categories) : []),
  ];
  const chosen = await vscode.window.showQuickPick(steps, { title, ignoreFocusOut: true });
  const step = await chosen?.ask({ collection, path: within });
  if (step) await previewThenApply(collection, step.title, { edits: [{ ...step.edit, files }] });
}
