/** The Edit Captions command, and the steps that it offers. */

import * as vscode from 'vscode';
import type { KeywordEdit } from '../../protocol/editing';
import { counted, listed, messageOf, quoted, splitKeywords } from '../../protocol/wording';
import { registerCommand } from '../command';
import type { EngineClients } from '../engine-clients';
import type { KeywordTarget } from '../keywords/keyword-choices';
import { withoutLinks } from '../plain-text';
import { tickTerms, typeKeywords } from './ask-keywords';
import { previewThenApply } from './preview';
import { chooseItems, scopeOf } from './scope';

interface TitledEdit {
  title: string;
  edit: KeywordEdit;
}

const named = (keywords: string[]) => listed(keywords.map(quoted));
const askText = (title: string, options: vscode.InputBoxOptions) =>
  vscode.window.showInputBox({ title, ignoreFocusOut: true, ...options });

/** What Edit Captions offers. Each asks for what it needs, and resolves to nothing on Escape. */
const STEPS: (vscode.QuickPickItem & {
  ask(target: KeywordTarget): Promise<TitledEdit | undefined>;
})[] = [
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
  {
    label: 'Sort Keywords…',
    async ask() {
      const kept = await askText('Sort keywords', {
        prompt: 'How many leading keywords stay in front?',
        value: '0',
        validateInput: (typed) => (/^\s*\d+\s*$/.test(typed) ? undefined : 'Type a whole number.'),
      });
      return kept === undefined ? undefined : { title: 'Sort keywords', edit: { sortAfter: Number(kept) } };
    },
  },
  { label: 'Drop Repeats', ask: async () => ({ title: 'Drop repeats', edit: { dropRepeats: true } }) },
  {
    label: 'Underscores to Spaces',
    description: 'sparing ^_^',
    ask: async () => ({ title: 'Underscores to spaces', edit: { spaces: true } }),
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

export function registerEditCaptions(collections: EngineClients): vscode.Disposable {
  return registerCommand('captionwalk.editCaptions', async (clicked, selection) => {
    const scope = await scopeOf(collections, clicked, selection);
    const files = scope && (await chooseItems(scope, 'Edit'));
    if (!scope || !files) return;
    const { collection, within } = scope;
    const title = `Edit the captions of ${counted(files.length, collection.noun)}`;
    const chosen = await vscode.window.showQuickPick(STEPS, { title, ignoreFocusOut: true });
    const step = await chosen?.ask({ collection, path: within });
    if (step) await previewThenApply(collection, step.title, { edits: [{ ...step.edit, files }] });
  });
}
