/** Lists unreadable files in the Problems view, with the quick fix for a link that is not followed. */

import { isAbsolute } from 'node:path';
import * as vscode from 'vscode';
import { LINK_NOT_FOLLOWED } from '../../engine/standalone';
import type { Problem } from '../../protocol/engine';
import { counted, isRestoration } from '../../protocol/wording';
import { quickFix, registerQuickFixes } from '../command';
import { offerUndo, record } from '../editing/undo';
import type { EngineClient, EngineClients } from '../engine-clients';
import { type CollectionFolder, nameOf } from '../folders/folder';
import { diagnosticOf, warn } from '../notify';

/** The quick fix of a caption link that leads out of the folder: a rule for the directory that it is in. */
export async function followLinks(folder: CollectionFolder): Promise<void> {
  const { collection, directory } = folder;
  const batch = await record(collection, () => collection.engine.setRules(directory, { followLinks: true }));
  offerUndo(`Caption links in ${nameOf(folder)} are now followed wherever they lead.`, collection, batch);
}

/** The most that are listed for a collection, since the whole list goes to the window whenever it changes. */
const MOST_PROBLEMS = 1000;

/** Names the files that could not be read in the Problems view, but not those of folders only learned from. */
export function registerProblems(collections: EngineClients): vscode.Disposable {
  const diagnostics = vscode.languages.createDiagnosticCollection('captionwalk');
  const shown = new WeakMap<EngineClient, Problem[]>();
  const subscription = collections.onDidChange((changed) => {
    const running = collections.all();
    if (running.includes(changed) && shown.get(changed) === changed.problems) return;
    const hasBeenTold = shown.get(changed)?.some(isRestoration);
    const restoration = !hasBeenTold && changed.problems.find(isRestoration);
    if (restoration) warn(`${restoration.path}: ${restoration.message}`);
    shown.set(changed, changed.problems);
    diagnostics.clear();
    diagnostics.set(running.flatMap(entriesOf));
  });
  const fixes = registerQuickFixes({ scheme: 'file' }, ({ uri }, _, context) =>
    context.diagnostics.some(({ message }) => message === LINK_NOT_FOLLOWED)
      ? [quickFix('Follow Caption Links in This Folder', 'captionwalk.followLinks', uri)]
      : [],
  );
  return vscode.Disposable.from(subscription, diagnostics, fixes);
}

function entriesOf(collection: EngineClient): [vscode.Uri, vscode.Diagnostic[]][] {
  const problems = collection.problems.filter(({ path }) => !isAbsolute(path));
  const rest = problems.length - MOST_PROBLEMS;
  const summary = `This folder has ${counted(rest, 'more problem')}. "captionwalk index" names them all.`;
  return [...problems.slice(0, MOST_PROBLEMS), ...(rest > 0 ? [{ path: '', message: summary }] : [])].map(
    ({ path, message }) => [
      collection.uriOf(path),
      [diagnosticOf(new vscode.Range(0, 0, 0, 0), message, vscode.DiagnosticSeverity.Warning)],
    ],
  );
}
