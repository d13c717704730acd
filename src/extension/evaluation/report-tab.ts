import * as vscode from 'vscode';
import type { Evaluation } from '../../protocol/engine';
import type { EvaluationHost } from '../../protocol/evaluation';
import type { EngineClients } from '../engine-clients';
import { type CollectionFolder, nameOf } from '../folders/folder';
import { connectPage, pageHost } from '../panel/page-bridge';
import { loadPage } from '../panel/page-shell';

/** Each report gets a tab of its own, so that one can be compared with the next. */
export function showReport(
  extensionUri: vscode.Uri,
  collections: EngineClients,
  folder: CollectionFolder,
  evaluation: Evaluation,
): void {
  const name = nameOf(folder);
  const tab = vscode.window.createWebviewPanel(
    'captionwalk.evaluation',
    `Evaluation of ${name}`,
    vscode.ViewColumn.Active,
  );
  const page = connectPage<object, EvaluationHost>(tab.webview, {
    ...pageHost(collections),
    report: async () => ({ ...evaluation, name, media: folder.collection.status?.media ?? [] }),
    async showTerm(term) {
      await vscode.commands.executeCommand(
        'captionwalk.similarTerms',
        folder.collection.uriOf(folder.directory),
        term,
      );
    },
  });
  tab.onDidDispose(() => page.$close());
  loadPage(tab.webview, extensionUri, 'evaluation');
}
