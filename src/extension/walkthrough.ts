import * as vscode from 'vscode';
import { openWorkbench, registerCommand } from './command';
import type { EngineClient, EngineClients } from './engine-clients';
import { folderFor } from './folders/folder';
import { inform } from './notify';

const { executeCommand } = vscode.commands;

/**
 * The walkthrough's buttons. While it is the active tab no picture is, so they find one; and each has a
 * command of its own, because a step is ticked by a command's name, whatever its arguments.
 */
export function registerWalkthrough(collections: EngineClients): vscode.Disposable {
  const button = (name: string, run: (collection: EngineClient) => unknown) =>
    registerCommand(`captionwalk.walkthrough.${name}`, async () => {
      // A narrow window has no room to open anything beside it, and the next file would replace its preview tab.
      await executeCommand('workbench.action.keepEditor');
      const folder = await folderFor(collections, undefined);
      if (folder) await run(folder.collection);
    });

  return vscode.Disposable.from(
    button('complete', openCaption),
    button('suggest', suggestKeywords),
    ...(['next', 'search', 'audit'] as const).map((view) =>
      button(view, ({ root }) => openWorkbench(root, { view })),
    ),
  );
}

async function openCaption(collection: EngineClient): Promise<void> {
  const { engine } = collection;
  const items = await engine.items((await engine.select({ where: 'NOT uncaptioned' })).slice(0, 1));
  const path = items.at(0)?.sidecar ?? items.at(0)?.captionFiles.at(0);
  if (path) await vscode.window.showTextDocument(collection.uriOf(path));
  else await executeCommand('captionwalk.nextUncaptioned');
}

async function suggestKeywords(collection: EngineClient): Promise<void> {
  const { engine } = collection;
  const file = (await engine.select({ where: 'uncaptioned' })).at(0) ?? (await engine.select({})).at(0);
  if (file) await executeCommand('captionwalk.suggestKeywords', collection.uriOf(file));
  else void inform('This folder has nothing to caption.');
}
