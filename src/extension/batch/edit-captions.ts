import * as vscode from 'vscode';
import { counted } from '../../protocol/wording';
import { registerCommand } from '../command';
import type { EngineClients } from '../engine-clients';
import { previewThenApply } from './preview-then-apply';
import { chooseItems, scopeOf } from './scope';
import { STEPS } from './steps';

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
