import * as vscode from 'vscode';
import { LINK_NOT_FOLLOWED } from '../../engine/standalone';
import { record } from '../editing/change-history';
import { offerUndo } from '../editing/undo';
import type { EngineClients } from '../engine-clients';
import { showFailure } from '../notify';
import { folderFor, nameOf } from './folder';

const COMMAND = 'captionwalk.followLinks';

/** The quick fix of a caption link that leads out of the folder: a rule for the directory that it is in. */
export function registerFollowLinks(collections: EngineClients): vscode.Disposable {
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
