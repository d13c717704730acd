import * as vscode from 'vscode';
import type { Collections } from './collections';
import { activeFile, registerCommand } from './command';
import { inform } from './notify';

export function registerIndexingCommands(collections: Collections): vscode.Disposable {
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
  );
}
