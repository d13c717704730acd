import * as vscode from 'vscode';
import type { Collections } from '../collections';
import { registerCommand } from '../command';
import { inform, offerUndo } from '../notify';
import { matching } from '../on-demand';
import { listed, quoted } from '../wording';
import { type Folder, folderFor, nameOf } from './folder';
import { addPatterns, patternFor, removePattern } from './never-list';
import { showNeverList } from './never-picker';

export function registerNeverSuggest(collections: Collections): vscode.Disposable {
  // The Explorer passes its selection where a caller passes a term.
  return registerCommand('captionwalk.neverSuggest', async (clicked, term) => {
    const folder = await folderFor(collections, clicked);
    if (!folder) return;
    if (typeof term !== 'string') return showNeverList(folder);
    const pattern = patternFor(term);
    if (!(await agreesToOthers(folder, term, pattern))) return;
    const message = `“${term}” is no longer suggested in ${nameOf(folder)}.`;
    if (await addPatterns(folder, [pattern])) offerUndo(message, () => removePattern(folder, pattern));
    else void inform(message);
  });
}

/** A keyword such as `*_*` or `?` makes a pattern that may fit other terms too. */
async function agreesToOthers({ collection, directory }: Folder, term: string, pattern: string) {
  if (!pattern.includes('?')) return true;
  const vocabulary = (await collection.engine.terms({ within: directory })).map((known) => known.term);
  const others = vocabulary.filter(matching().termMatcher([pattern])).filter((other) => other !== term);
  if (others.length === 0) return true;
  const message = `Never suggesting ${quoted(term)} would also hide ${listed(others.map(quoted))}.`;
  const detail = 'On this list, * and ? stand for any character. Dismiss hides a keyword for one picture.';
  return Boolean(await vscode.window.showWarningMessage(message, { modal: true, detail }, 'Hide Them All'));
}
