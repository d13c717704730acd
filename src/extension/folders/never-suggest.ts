import type * as vscode from 'vscode';
import { patternFor } from '../../engine/standalone';
import { registerCommand } from '../command';
import { offerUndo } from '../editing/undo';
import type { EngineClients } from '../engine-clients';
import { folderFor, nameOf } from './folder';
import { addPatterns } from './never-list';
import { showNeverList } from './never-picker';

export function registerNeverSuggest(collections: EngineClients): vscode.Disposable {
  // The Explorer passes its selection where a caller passes a term.
  return registerCommand('captionwalk.neverSuggest', async (clicked, term) => {
    const folder = await folderFor(collections, clicked);
    if (!folder) return;
    if (typeof term !== 'string') return showNeverList(folder);
    const pattern = patternFor(term);
    const message = `“${term}” is no longer suggested in ${nameOf(folder)}.`;
    offerUndo(message, folder.collection, await addPatterns(folder, [pattern]));
  });
}
