import type * as vscode from 'vscode';
import { CaptionFiles } from './caption-files';
import { Collections } from './collections';
import { registerCompletion } from './completion';
import { registerGhostText } from './ghost-text';
import { registerIndexingCommands } from './indexing-commands';
import { registerPanel } from './panel/view';
import { registerProblems } from './problems';
import { registerStatusBar } from './status-bar';
import { registerSuggestKeywords } from './suggest-keywords';
import { registerUndo } from './undo';

let collections: Collections | undefined;

/** Any plain text file activates us, so this only registers: no scan, worker or watcher starts here. */
export function activate(context: vscode.ExtensionContext): void {
  collections = new Collections();
  const captions = new CaptionFiles(collections);
  context.subscriptions.push(
    captions,
    registerStatusBar(collections),
    registerProblems(collections),
    registerCompletion(captions),
    registerGhostText(captions),
    registerSuggestKeywords(collections),
    registerUndo(collections),
    registerIndexingCommands(collections),
  );
  registerPanel(context, collections);
}

/** The editor waits for this, as it does not for subscriptions, so the engines close their stores. */
export async function deactivate(): Promise<void> {
  await collections?.dispose();
}
