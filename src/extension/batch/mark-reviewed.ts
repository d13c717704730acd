import type * as vscode from 'vscode';
import { counted } from '../../protocol/wording';
import { activeFile, registerCommand } from '../command';
import type { EngineClients } from '../engine-clients';
import { inform } from '../notify';
import { itemsIn, scopeOf } from './scope';

export function registerMarkReviewed(collections: EngineClients): vscode.Disposable {
  return registerCommand('captionwalk.markReviewed', async (clicked = activeFile(), selection = []) => {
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
  });
}
