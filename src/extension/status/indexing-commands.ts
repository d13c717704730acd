import * as vscode from 'vscode';
import { clearCache } from '../../engine/standalone';
import { activeFile, registerCommand } from '../command';
import type { EngineClients } from '../engine-clients';
import { askInDialog, inform } from '../notify';
import { readPath } from '../settings';

export function registerIndexingCommands(collections: EngineClients): vscode.Disposable {
  const pause = () => {
    for (const collection of collections.all()) collection.tell((engine) => engine.pause());
  };
  const resume = () => {
    const running = collections.all();
    for (const collection of running) {
      if (collection.status?.phase === 'failed') collection.restart();
      else collection.tell((engine) => engine.resume());
    }
    if (running.length > 0) return;
    const place = activeFile() ?? vscode.workspace.workspaceFolders?.at(0)?.uri;
    if (place) collections.open(place);
    else void inform('Open a folder to index it.');
  };
  return vscode.Disposable.from(
    registerCommand('captionwalk.pause', pause),
    registerCommand('captionwalk.resume', resume),
    registerCommand('captionwalk.clearCache', () => clearAndIndex(collections)),
  );
}

async function clearAndIndex(collections: EngineClients): Promise<void> {
  const detail =
    'Every folder is indexed again when it is next used. Captions, undo history, rules, dismissals and past searches are kept.';
  if (!(await askInDialog('Clear the cache?', detail, 'Clear Cache'))) return;
  await Promise.all(collections.all().map(({ engine }) => engine.close()));
  try {
    await clearCache(readPath('store'));
  } finally {
    for (const collection of collections.all()) collection.restart();
  }
}
