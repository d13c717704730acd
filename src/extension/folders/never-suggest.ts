/** The Never Suggest command, and the list in which a folder's patterns are changed. */

import * as vscode from 'vscode';
import { patternFor, termMatcher } from '../../engine/standalone';
import { counted, listed, splitKeywords } from '../../protocol/wording';
import { offerUndo, record } from '../editing/undo';
import { withoutIcons } from '../markup';
import { showFailure } from '../notify';
import { type CollectionFolder, nameOf, rulesAround, rulesOf } from './folder';

/** Resolves to the entry in the history: none if the folder's list had them all. */
function addPatterns(folder: CollectionFolder, patterns: string[]): Promise<string | undefined> {
  return changeList(folder, (never) => [...new Set([...never, ...patterns])]);
}

/** The change is queued, since two quick clicks would otherwise each start from the same list. */
function changeList(
  folder: CollectionFolder,
  change: (never: string[]) => string[],
): Promise<string | undefined> {
  return record(folder.collection, async () => {
    const never = change((await rulesOf(folder)).never);
    await folder.collection.engine.setRules(folder.directory, { never });
  });
}

const MATCHES = 8;
const REMOVE = { iconPath: new vscode.ThemeIcon('trash'), tooltip: 'Remove from the list' };

interface PatternRow extends vscode.QuickPickItem {
  pattern: string;
  /** The folder whose list has the pattern; absent for one on offer. */
  owner?: CollectionFolder;
}

/** A folder's never-suggest list, with those of the folders around it. Each change is stored at once. */
function showNeverList(folder: CollectionFolder): void {
  const pick = vscode.window.createQuickPick<PatternRow>();
  const terms = folder.collection.engine.terms({ within: folder.directory });
  let draws = 0;

  async function draw(): Promise<void> {
    const thisDraw = ++draws;
    const typed = pick.value.trim();
    const vocabulary = (await terms).map(({ term }) => term);
    const rows = await (typed ? offeredRows(folder, typed, vocabulary) : listedRows(folder, vocabulary));
    if (thisDraw === draws) Object.assign(pick, { items: rows, busy: false });
  }

  async function add(): Promise<void> {
    if (!pick.value.trim()) return;
    // The first row is what was typed, and may be a key behind the box.
    const row = pick.activeItems.find((active) => active !== pick.items[0] && !active.owner);
    const patterns = row ? [row.pattern] : splitKeywords(pick.value);
    pick.value = '';
    await addPatterns(folder, patterns);
    await draw();
  }

  pick.title = `Never suggest in ${nameOf(folder)}`;
  pick.placeholder = 'Type a term to add. * stands for any characters, ? for one.';
  pick.busy = true;
  pick.onDidChangeValue(() => draw().catch(showFailure));
  pick.onDidAccept(() => add().catch(showFailure));
  pick.onDidTriggerItemButton(
    ({ item: { owner, pattern } }) =>
      owner &&
      changeList(owner, (never) => never.filter((other) => other !== pattern))
        .then(draw)
        .catch(showFailure),
  );
  pick.onDidHide(() => pick.dispose());
  pick.show();
  draw().catch(showFailure);
}

async function listedRows(folder: CollectionFolder, vocabulary: string[]): Promise<PatternRow[]> {
  return (await rulesAround(folder)).flatMap(({ directory, never }) => {
    const owner = { ...folder, directory };
    const origin = directory === folder.directory ? '' : ` · for all of ${nameOf(owner)}`;
    return never.map((pattern) => ({
      ...rowOf(pattern, describeMatches([pattern], vocabulary) + origin),
      owner,
      buttons: [REMOVE],
    }));
  });
}

async function offeredRows(
  folder: CollectionFolder,
  typed: string,
  vocabulary: string[],
): Promise<PatternRow[]> {
  const near = await folder.collection.engine.terms({ query: typed, top: MATCHES, within: folder.directory });
  return [
    rowOf(typed, describeMatches(splitKeywords(typed), vocabulary)),
    ...near
      .map(({ term, count }) => rowOf(patternFor(term), `on ${counted(count, folder.collection.noun)}`))
      .filter(({ pattern }) => pattern !== typed),
  ];
}

function rowOf(pattern: string, description: string): PatternRow {
  return { pattern, label: withoutIcons(pattern), description: withoutIcons(description), alwaysShow: true };
}

function describeMatches(patterns: string[], vocabulary: string[]): string {
  const matches = vocabulary.filter(termMatcher(patterns));
  return matches.length > 0 ? `matches ${listed(matches)}` : 'matches no term yet';
}

/** The Explorer passes its selection where a caller passes a term. */
export async function neverSuggest(folder: CollectionFolder, term: unknown): Promise<void> {
  if (typeof term !== 'string') return showNeverList(folder);
  const message = `“${term}” is no longer suggested in ${nameOf(folder)}.`;
  offerUndo(message, folder.collection, await addPatterns(folder, [patternFor(term)]));
}
