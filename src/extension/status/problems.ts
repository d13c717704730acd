/** Lists unreadable files in the Problems view, with the quick fix for a link that is not followed. */

import { isAbsolute } from 'node:path';
import * as vscode from 'vscode';
import { LINK_NOT_FOLLOWED } from '../../engine/standalone';
import type { Problem } from '../../protocol/engine';
import { counted, isRestoration } from '../../protocol/wording';
import { record } from '../editing/change-queue';
import { offerUndo } from '../editing/undo';
import type { EngineClient, EngineClients } from '../engine-clients';
import { folderFor, nameOf } from '../folders/folder';
import { showFailure, warn } from '../notify';

const COMMAND = 'captionwalk.followLinks';

/** The quick fix of a caption link that leads out of the folder: a rule for the directory that it is in. */
function registerFollowLinks(collections: EngineClients): vscode.Disposable {
  async function follow(link: vscode.Uri): Promise<void> {
    const folder = await folderFor(collections, link);
    if (!folder) return;
    const { collection, directory } = folder;
    const batch = await record(collection, () =>
      collection.engine.setRules(directory, { followLinks: true }),
    );
    offerUndo(`Caption links in ${nameOf(folder)} are now followed wherever they lead.`, collection, batch);
  }

  function provideCodeActions({ uri }: vscode.TextDocument, _: unknown, context: vscode.CodeActionContext) {
    if (!context.diagnostics.some(({ message }) => message === LINK_NOT_FOLLOWED)) return [];
    const action = new vscode.CodeAction(
      'Follow Caption Links in This Folder',
      vscode.CodeActionKind.QuickFix,
    );
    action.command = { title: action.title, command: COMMAND, arguments: [uri] };
    return [action];
  }

  return vscode.Disposable.from(
    vscode.commands.registerCommand(COMMAND, (link: vscode.Uri) => follow(link).catch(showFailure)),
    vscode.languages.registerCodeActionsProvider(
      { scheme: 'file' },
      { provideCodeActions },
      { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
    ),
  );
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
  return vscode.Disposable.from(subscription, diagnostics, registerFollowLinks(collections));
}

function entriesOf(collection: EngineClient): [vscode.Uri, vscode.Diagnostic[]][] {
  const problems = collection.problems.filter(({ path }) => !isAbsolute(path));
  const rest = problems.length - MOST_PROBLEMS;
  const summary = `This folder has ${counted(rest, 'more problem')}. "captionwalk index" names them all.`;
  return [...problems.slice(0, MOST_PROBLEMS), ...(rest > 0 ? [{ path: '', message: summary }] : [])].map(
    ({ path, message }) => [collection.uriOf(path), [toDiagnostic(message)]],
  );
}

function toDiagnostic(message: string): vscode.Diagnostic {
  const diagnostic = new vscode.Diagnostic(
    new vscode.Range(0, 0, 0, 0),
    message,
    vscode.DiagnosticSeverity.Warning,
  );
  diagnostic.source = 'Captionwalk';
  return diagnostic;
}
